#include "verify/diff.hpp"

#include <cctype>
#include <future>
#include <mutex>
#include <set>

#include "model/miter.hpp"
#include "verify/decide.hpp"

namespace orcheck::verify {
namespace {

constexpr std::array<std::pair<const char*, Goal::Kind>, 3> sets{{{"accepted", Goal::Kind::newly_accepted},
                                                                  {"certified", Goal::Kind::newly_certified},
                                                                  {"allowed", Goal::Kind::newly_allowed}}};

Model watched(Model runner, const std::string& runner_title, const Model& follower, const std::string& follower_title) {
  runner.miter = std::make_shared<const Miter>(match_worlds(runner, runner_title, follower, follower_title));
  return runner;
}

/// For each set, whether the runner has an attempt in it that the follower has not.
void find_gains(const Model& runner, const CheckOptions& options, Cancellation& cancellation,
                const Interim<std::vector<Result>>& interim) {
  std::vector<Goal> goals;
  goals.reserve(sets.size());
  for (const auto& [name, kind] : sets) goals.push_back({{name}, kind});
  decide(runner, pointers_to(goals), options, cancellation, {}, interim);
}

SetDifference combined(const char* name, Result looser, Result stricter) {
  SetDifference set{name};
  set.relation = looser.story ? (stricter.story ? SetRelation::incomparable : SetRelation::looser)
                              : (stricter.story ? SetRelation::stricter : SetRelation::equivalent);
  for (const Verdict doubt : {Verdict::bounded, Verdict::unknown}) {
    for (const Result* side : {&looser, &stricter}) {
      if (side->verdict != doubt) continue;
      set.certainty = doubt;
      set.limitation = side->limitation;
    }
  }
  set.looser = std::move(looser.story);
  set.stricter = std::move(stricter.story);
  return set;
}

/// The source of an expression or statement, however it is laid out.
std::string wording(const Location& location) {
  std::string text(location.file ? location.text() : "");
  std::erase_if(text, [](unsigned char character) { return std::isspace(character) != 0; });
  return text;
}

/// What decides which attempts are made at all.
std::multiset<std::string> behaviour_of(const Model& model) {
  const auto of_block = [](const Block& block) {
    std::string text = "{";
    for (const Statement& statement : block) text += wording(statement.location) + ";";
    return text;
  };
  std::multiset<std::string> parts;
  for (const Action& action : model.actions)
    parts.insert(action.name + wording(action.guard.location) + of_block(action.body) + of_block(action.otherwise));
  for (const Event& event : model.events) {
    parts.insert(event.name + wording(event.guard.location) + of_block(event.body));
    for (const Handler& handler : event.orchestrator_handlers) parts.insert(event.name + of_block(handler.body));
  }
  for (const Condition& condition : model.initially) parts.insert(wording(condition.holds.location));
  return parts;
}

std::vector<Warning> unseen_changes(const Model& old_model, const Model& new_model) {
  std::vector<Warning> warnings;
  if (behaviour_of(old_model) != behaviour_of(new_model)) {
    warnings.push_back(
        {"other_runs",
         "the world, the services or the orchestrator are written differently. An attempt that only one model "
         "makes is no difference if both would judge it alike, so check the new model too"});
  }
  for (const Goal& goal : new_model.goals) {
    const auto before = std::ranges::find(old_model.goals, goal.name, &Goal::name);
    if (!goal.is_property() || before == old_model.goals.end()) continue;
    if (wording(goal.condition.location) != wording(before->condition.location) ||
        wording(goal.response.location) != wording(before->response.location)) {
      warnings.push_back({"rewritten", goal.name + " is written differently, and may now say less", goal.location});
    }
  }
  return warnings;
}

/// The properties of the old model, as they are in both.
struct Kept {
  std::vector<const Goal*> before;
  std::vector<const Goal*> after;
};

/// Notes the others as lost, and these as undecided.
Kept kept_properties(const Model& old_model, const Model& new_model, DiffReport& report) {
  Kept kept;
  for (const Goal& goal : old_model.goals) {
    if (!goal.is_property()) continue;
    const auto now = std::ranges::find(new_model.goals, goal.name, &Goal::name);
    if (now == new_model.goals.end() || now->kind != goal.kind) {
      report.lost.push_back({goal.name, goal.location});
    } else {
      kept.before.push_back(&goal);
      kept.after.push_back(&*now);
      report.undecided.push_back(goal.name);
    }
  }
  return kept;
}

/// The report, to which three threads add. It is true at any time.
class Draft {
 public:
  Draft(DiffReport start, const CheckOptions& options, const Interim<DiffReport>& interim)
      : report_(std::move(start)), looser_(sets.size(), not_looked_at(options)), stricter_(looser_), interim_(interim) {
    change([] {});
  }

  void set_looser(std::vector<Result> results) {
    change([&] { looser_ = std::move(results); });
  }
  void set_stricter(std::vector<Result> results) {
    change([&] { stricter_ = std::move(results); });
  }
  void settle(const std::vector<std::string>& names, std::optional<LostProperty> lost = {}) {
    change([&] {
      if (lost) report_.lost.push_back(std::move(*lost));
      for (const std::string& name : names) std::erase(report_.undecided, name);
    });
  }

  DiffReport whole() const {
    DiffReport report = report_;
    for (std::size_t set = 0; set < sets.size(); ++set)
      report.sets.push_back(combined(sets.at(set).first, looser_[set], stricter_[set]));
    return report;
  }

 private:
  void change(const std::function<void()>& edit) {
    const std::lock_guard lock(mutex_);
    edit();
    if (interim_) interim_(whole());
  }

  std::mutex mutex_;
  DiffReport report_;
  std::vector<Result> looser_;
  std::vector<Result> stricter_;
  const Interim<DiffReport>& interim_;
};

bool stands(const Result& result) { return result.verdict == Verdict::proved || result.verdict == Verdict::bounded; }

void find_lost(const Model& old_model, const Model& new_model, const Kept& kept, const CheckOptions& options,
               Cancellation& cancellation, Draft& draft) {
  std::vector<Result> now = decide(new_model, kept.after, options, cancellation);
  std::vector<std::string> standing;
  for (std::size_t index = 0; index < now.size(); ++index) {
    if (stands(now[index])) standing.push_back(kept.after[index]->name);
  }
  draft.settle(standing);
  for (std::size_t index = 0; index < now.size(); ++index) {
    if (stands(now[index])) continue;
    const Goal& goal = *kept.after[index];
    const Verdict then = decide(old_model, {kept.before[index]}, options, cancellation).front().verdict;
    if (then == Verdict::refuted) draft.settle({goal.name});
    if (then != Verdict::proved || now[index].verdict == Verdict::unknown) continue;
    now[index].goal = static_cast<int>(&goal - new_model.goals.data());
    draft.settle({goal.name}, LostProperty{goal.name, goal.location, std::move(now[index])});
  }
}

}  // namespace

DiffReport diff(const Model& old_model, const Model& new_model, const CheckOptions& options, Cancellation& cancellation,
                const Interim<DiffReport>& interim) {
  const Model forward = watched(new_model, "the new model", old_model, "the old model");
  const Model backward = watched(old_model, "the old model", new_model, "the new model");
  DiffReport start{.warnings = unseen_changes(old_model, new_model)};
  const Kept kept = kept_properties(old_model, new_model, start);
  Draft draft(std::move(start), options, interim);
  CheckOptions silent = options;
  silent.on_progress = {};

  // Side by side, so that a hard question leaves time for the others.
  auto losses =
      std::async(std::launch::async, [&] { find_lost(old_model, new_model, kept, silent, cancellation, draft); });
  auto backward_gains = std::async(std::launch::async, [&] {
    find_gains(backward, silent, cancellation, std::bind_front(&Draft::set_stricter, &draft));
  });
  find_gains(forward, options, cancellation, std::bind_front(&Draft::set_looser, &draft));
  backward_gains.get();
  losses.get();
  return draft.whole();
}

}  // namespace orcheck::verify
