// Compares `guard` with the interpreter on random models. One call at a time, they must give the same verdicts. With
// calls in flight, the guard must not accept what the interpreter rejects after some of them, in some order; nor in
// a few random timelines in which calls take effect before they end.
#include <fmt/format.h>

#include <random>

#include "frontend/load.hpp"
#include "model/compare/equality.hpp"
#include "model/spelling.hpp"
#include "monitor/guard/guard.hpp"
#include "monitor/guard/live_run.hpp"
#include "scenarios/random_run.hpp"
#include "scenarios/value_json.hpp"
#include "support/task.hpp"
#include "tests/random/folder.hpp"

namespace orcheck::random {
namespace {

using monitor::guard::Answer;
using monitor::guard::Guard;
using monitor::guard::Message;

struct GuardTally {
  std::int64_t calls = 0;
  std::int64_t acceptable = 0;  ///< In every order.
  std::int64_t accepted = 0;
  std::int64_t disagreements = 0;
};

struct Call {
  int event = 0;
  std::vector<Value> fields;
  std::string id;
  bool fails = false;
};

/// One way in which the run may have gone.
struct Timeline {
  interpret::State state;
  std::vector<Call> left;  ///< In flight, and without effect so far.
};

/// Steps that accumulate are taken in the order of their results, which stands for all orders only if they add.
bool only_adds(const Model& model) {
  bool adds = true;
  const auto uses = monitor::guard::uses_in(model);
  for (std::size_t event = 0; event < model.events.size(); ++event) {
    for (const Handler& handler : model.events[event].safeguard_handlers) {
      monitor::for_each_store(handler.body, [&](const Statement& store) {
        if (uses[event][store.place.index] != monitor::guard::Use::accumulates) return;
        const bool is_plain =
            &store >= handler.body.data() && &store <= &handler.body.back() && handler.guard.op == Expr::Op::constant;
        adds = adds && is_plain && store.value.op == Expr::Op::add && store.value.args[0].op == Expr::Op::variable &&
               same(store.value.args[0].args, store.place.keys) &&
               !monitor::reads_variable(model, store.value.args[1], store.place.index);
      });
    }
  }
  return adds;
}

/// The interpreter on a model without its world's guards and blocks, which a verdict must not depend on.
class Oracle {
 public:
  explicit Oracle(const Model& model) : judging_(model) {
    const Expr always{.value = 1};
    judging_.actions.clear();
    for (int index = 0; index < std::ssize(model.events); ++index) {
      Event& event = judging_.events[index];
      std::tie(event.guard, event.body, event.orchestrator_handlers) =
          std::tuple(always, Block(), std::vector<Handler>());
      Action& action = judging_.actions.emplace_back();
      action.kind = event.is_operation() ? Action::Kind::attempt : Action::Kind::event;
      std::tie(action.event, action.guard) = std::pair(index, always);
    }
    forcing_ = judging_;
    forcing_.scope = Scope::any;
    for (const Local& entry : model.context) context_.push_back(entry.type.value_at(0));
  }

  interpret::Outcome attempt(const interpret::State& state, const Call& call) const {
    return take(judging_, state, call);
  }
  interpret::Outcome force(const interpret::State& state, const Call& call) const {
    return take(forcing_, state, call);
  }

 private:
  interpret::Outcome take(const Model& model, const interpret::State& state, const Call& call) const {
    return interpret::take_step(
               model, state, call.event, call.fields, [](const Type& type) { return type.value_at(0); }, context_)
        .value();
  }

  Model judging_;
  Model forcing_;
  std::vector<Value> context_;
};

/// Plays one run to a guard and to the interpreter.
class Player {
 public:
  Player(const Model& model, std::uint64_t seed, std::string state_file, std::vector<Value> initial)
      : model_(model),
        oracle_(model),
        seed_(seed),
        runs_(model, seed),
        state_{std::move(initial)},
        options_{.state = std::move(state_file)},
        guard_(std::make_unique<Guard>(model, options_)) {}

  /// As `check` would see it, with the world. Gives false once the two runs have parted.
  bool play_whole(const Move& move, GuardTally& tally) {
    const interpret::Outcome outcome = interpret::take_move(model_, state_, move).value();
    if (outcome.faulty()) return false;
    const Call call{model_.actions[move.action].event, outcome.fields, "c"};
    if (call.event >= 0 && !model_.events[call.event].is_operation()) report(call);
    if (call.event >= 0 && model_.events[call.event].is_operation()) {
      const Answer answer = send_call(call);
      const bool accepts = answer.verdict == Message::Verdict::accept;
      const bool is_undecided = answer.message.find(" may ") != std::string::npos;
      const auto is_given = [&](const interpret::GivenReason& reason) { return answer.reason == name_of(reason.kind); };
      const bool has_reason = outcome.decision.reasons.empty() || answer.reason.ends_with("_ok") ||
                              std::ranges::any_of(outcome.decision.reasons, is_given);
      count(tally, call, answer, outcome.decision.accepted,
            accepts ? outcome.decision.accepted : is_undecided || (!outcome.decision.accepted && has_reason));
      if (accepts != outcome.decision.accepted) return false;
      if (accepts) send_result(call, false);
    }
    state_ = outcome.next;
    return true;
  }

  /// In the first timeline, a call takes effect as it ends.
  bool play_overlapping(Call call, GuardTally& tally) {
    if (timelines_.empty()) timelines_.resize(only_adds(model_) ? 4 : 1, {state_});
    const auto take_effect = [&](Timeline& timeline, const std::string& id) {
      const auto found = std::ranges::find(timeline.left, id, &Call::id);
      if (found == timeline.left.end()) return;
      if (!found->fails) force(timeline, *found);
      timeline.left.erase(found);
    };
    const auto move_on = [&] {
      for (std::size_t line = 1; line < timelines_.size() && !flying_.empty(); ++line) {
        while (runs_.below(2) == 0) take_effect(timelines_[line], flying_[runs_.below(flying_.size())].id);
      }
    };
    for (move_on(); !flying_.empty() && (flying_.size() > 3 || runs_.below(3) == 0); move_on()) {
      const auto ending = flying_.begin() + static_cast<int>(runs_.below(flying_.size()));
      send_result(*ending, ending->fails);
      for (Timeline& timeline : timelines_) take_effect(timeline, ending->id);
      flying_.erase(ending);
    }
    if (has_fault_) return false;
    if (model_.is_timed() && flying_.empty()) {
      state_.cells[model_.clock_cell()].scalar += static_cast<int>(runs_.below(3));
      for (Timeline& timeline : timelines_)
        timeline.state.cells[model_.clock_cell()] = state_.cells[model_.clock_cell()];
    }
    if (model_.events[call.event].is_operation()) {
      std::tie(call.id, call.fails) = std::pair(std::to_string(++calls_), runs_.below(4) == 0);
      const Answer answer = send_call(call);
      const bool accepts = answer.verdict == Message::Verdict::accept;
      const bool is_acceptable = std::ranges::all_of(timelines_, [&](const Timeline& timeline) {
        return accepts_in_every_order(timeline.state, call, timeline.left);
      });
      count(tally, call, answer, is_acceptable, is_acceptable || !accepts);
      if (accepts) {
        flying_.push_back(call);
        for (Timeline& timeline : timelines_) timeline.left.push_back(call);
        return true;
      }
      call.fields.resize(model_.events[call.event].param_count);
      call.event = model_.events[call.event].rejection;
    } else {
      report(call);
    }
    for (Timeline& timeline : timelines_) {
      if (call.event >= 0) force(timeline, call);
    }
    return !has_fault_;
  }

 private:
  void force(Timeline& timeline, const Call& call) {
    interpret::Outcome outcome = oracle_.force(timeline.state, call);
    timeline.state = std::move(outcome.next);
    has_fault_ = has_fault_ || outcome.faulty();
  }

  bool accepts_in_every_order(const interpret::State& state, const Call& call, const std::vector<Call>& left) {
    if (!oracle_.attempt(state, call).decision.accepted) return false;
    for (std::size_t index = 0; index < left.size(); ++index) {
      std::vector<Call> rest = left;
      rest.erase(rest.begin() + static_cast<int>(index));
      Call next = left[index];
      const Event& event = model_.events[next.event];
      for (int tries = std::ssize(event.fields) > event.param_count ? 3 : 1; tries > 0; --tries) {
        const interpret::Outcome outcome = oracle_.force(state, next);
        if (!outcome.faulty() && !accepts_in_every_order(outcome.next, call, rest)) return false;
        for (int field = event.param_count; field < std::ssize(event.fields); ++field)
          next.fields[field] = runs_.value(event.fields[field].type);
      }
    }
    return true;
  }

  void count(GuardTally& tally, const Call& call, const Answer& answer, bool is_acceptable, bool agrees) const {
    const Event& operation = model_.events[call.event];

    if ((!agrees || answer.message.find("internal fault") != std::string::npos) && tally.disagreements++ < 10) {
      fmt::print("seed {}: {} is {} by the interpreter, and gets: {} {} {}\n", seed_, operation.name,
                 is_acceptable ? "accepted" : "rejected", name_of(answer.verdict), answer.reason, answer.message);
    }
    if (!operation.check && (!model_.ideal_safeguard || operation.policy.empty())) return;
    ++tally.calls;
    tally.acceptable += is_acceptable ? 1 : 0;
    tally.accepted += answer.verdict == Message::Verdict::accept ? 1 : 0;
  }

  std::string fields_text(const Call& call, int first, std::int64_t end) const {
    Json object = Json::object();
    for (int field = first; field < end; ++field) {
      const Local& local = model_.events[call.event].fields[field];
      object[local.name] = scenarios::value_json(model_, local.type, call.fields[field]);
    }
    return object.dump();
  }

  Answer send(Message message) {
    // Now and then another process takes over, which may have to read the messages anew.
    if (!options_.state.empty() && runs_.below(10) == 0) {
      if (runs_.below(2) == 0) options_.reader += '+';
      guard_ = std::make_unique<Guard>(model_, options_);
    }
    message.time = interpret::time_in(model_, state_.cells).small();
    return guard_->receive(std::move(message));
  }

  Answer send_call(const Call& call) {
    const Event& event = model_.events[call.event];
    return send({.id = call.id, .name = event.name, .body = fields_text(call, 0, event.param_count)});
  }

  void send_result(const Call& call, bool fails) {
    send({.type = Message::Type::result,
          .id = call.id,
          .body = fields_text(call, model_.events[call.event].param_count, std::ssize(call.fields)),
          .is_negative = fails});
  }

  void report(const Call& call) {
    send({.type = Message::Type::event,
          .name = model_.events[call.event].name,
          .body = fields_text(call, 0, std::ssize(call.fields))});
  }

  const Model& model_;
  Oracle oracle_;
  std::uint64_t seed_;
  scenarios::RandomRuns runs_;
  interpret::State state_;
  monitor::guard::Options options_;
  std::unique_ptr<Guard> guard_;
  std::vector<Call> flying_;
  std::vector<Timeline> timelines_;
  bool has_fault_ = false;
  int calls_ = 0;
};

bool can_be_enforced(const Model& model) {
  try {
    const Guard guard(model, {});
    return true;
  } catch (const InputError&) {
    return false;
  }
}

void compare_guard(const Model& model, std::uint64_t seed, const std::filesystem::path& folder, GuardTally& whole,
                   GuardTally& overlapping) {
  scenarios::RandomRuns runs(model, seed);
  const std::optional<std::vector<Value>> initial = runs.initial();
  for (int round = 0; initial && round < 6; ++round) {
    Run run;
    Cancellation limit(1, 1);
    limit.attempt([&] {
      const Task task(limit.token());
      run = runs.run(*initial, round < 4 ? 15 : 60);
    });
    const auto player = [&](const char* name, bool is_stored) {
      std::filesystem::remove(folder / name);
      return std::make_unique<Player>(model, seed, is_stored ? folder / name : "", *initial);
    };
    const auto one_by_one = player("whole.db", round == 0);
    for (std::size_t step = 0; step < run.moves.size() && one_by_one->play_whole(run.moves[step], whole);) ++step;
    const auto together = player("overlapping.db", round == 1);
    for (const Move& move : run.moves) {
      const int event = model.actions[move.action].event;
      if (event >= 0 && !together->play_overlapping({event, move.fields}, overlapping)) break;
    }
    if (run.moves.empty()) break;
  }
}

int compare_guards(std::uint64_t first, int count) {
  const TemporaryFolder folder;
  GuardTally whole;
  GuardTally overlapping;
  int enforced = 0;
  for (std::uint64_t seed = first; seed < first + count; ++seed) {
    const RandomModel drawn = seed % 4 == 0   ? generate_forms(seed)
                              : seed % 4 == 1 ? generate_mirror(seed)
                                              : generate(seed, seed % 4 == 2 ? Emphasis::ids : Emphasis::none);
    const Model model = frontend::load_file(save(drawn, folder.path()));
    if (!can_be_enforced(model)) continue;
    ++enforced;
    compare_guard(model, seed, folder.path(), whole, overlapping);
  }
  fmt::print("{} of {} models can be enforced\n", enforced, count);
  bool passes = true;
  for (const auto& [name, tally] :
       {std::pair("one at a time", whole), std::pair("with calls in flight", overlapping)}) {
    fmt::print("{}: {} calls, {} acceptable, {} accepted, {} disagreements\n", name, tally.calls, tally.acceptable,
               tally.accepted, tally.disagreements);
    // A guard that rejected everything would never disagree.
    passes = passes && tally.disagreements == 0 && 10 * tally.accepted > 9 * tally.acceptable &&
             tally.acceptable < tally.calls;
  }
  return passes ? 0 : 1;
}

}  // namespace
}  // namespace orcheck::random

int main(int argc, char** argv) {
  if (argc != 3) return fmt::print(stderr, "usage: guard_agreement FIRST_SEED COUNT\n"), 2;
  return orcheck::random::compare_guards(std::stoull(argv[1]), std::stoi(argv[2]));
}
