#include "monitor/guard/decision.hpp"

#include <fmt/format.h>

#include "interpret/fixed.hpp"
#include "model/spelling.hpp"
#include "monitor/guard/in_flight.hpp"
#include "monitor/guard/wording.hpp"
#include "monitor/words.hpp"
#include "support/json.hpp"

namespace orcheck::monitor::guard {
namespace {

constexpr std::size_t most_yeses = 100;
constexpr std::size_t most_violations_told = 4;

/// As the mapping reads it back.
Json json_of(const LiveRun& run, const Type& type, const Value& value) {
  if (value.is_none()) return nullptr;
  switch (type.kind) {
    case Type::Kind::boolean: return value.scalar != 0;
    case Type::Kind::integer: return value.scalar.is_small() ? Json(value.scalar.small()) : Json(value.scalar.str());
    case Type::Kind::symbol: return run.policy.model.symbols[value.scalar.small()];
    case Type::Kind::id: return run.history.id_text(type.id_type, value.scalar).value_or("");
    case Type::Kind::string: return value.text.str();
    case Type::Kind::record:
    case Type::Kind::list:
    case Type::Kind::set: break;
  }
  Json parts = type.is_record() ? Json::object() : Json::array();
  for (std::size_t index = 0; index < value.parts.size(); ++index) {
    if (type.is_record()) {
      parts[type.record->fields[index]] = json_of(run, type.parts[index], value.parts[index]);
    } else {
      parts.push_back(json_of(run, type.element(), value.parts[index]));
    }
  }
  return parts;
}

/// A yes that may help.
struct Wish {
  const Authority* authority = nullptr;
  std::string arguments;  ///< As a JSON object.
  std::string subject;
  std::string doc;
};

/// Why a call is not accepted.
struct Objection {
  std::string reason;
  std::string text;
  bool can_wait = false;  ///< For a call in flight, on which it hangs.
  std::optional<Wish> wish;
};

/// One try of a call, after some yeses. Its changes to the run are to be undone.
class Trial {
 public:
  Trial(LiveRun& run, const Message& call, const Host& host)
      : run_(run),
        model_(run.policy.model),
        call_(call),
        host_(host),
        counters_(run.counters()),
        position_((counters_.messages + 1) * positions_per_message) {}

  std::optional<Objection> objection() {
    if (!call_.grants.empty() && host_.asking == Asking::by_running) put_earlier_questions_first();
    for (const Message& yes : yeses_to(call_)) {
      for (const LoggedStep& step : run_.steps_of(yes)) {
        if (auto unfit = misfit_in(step)) return unfit;
        take(step);
      }
    }
    for (LoggedStep& step : run_.steps_of(call_)) {
      step.call = counters_.calls + 1;
      if (auto unfit = misfit_in(step)) return unfit;
      if (auto found = run_.policy.rules.has_rules[step.event] ? judge(step) : std::nullopt) return found;
      if (run_.policy.cones.is_kept[step.event] && counters_.in_flight >= most_in_flight)
        return Objection{"limit",
                         fmt::format("{} calls of this run have not ended, which is the limit.", most_in_flight)};
      if (const Statement* fault = take(step).fault)
        return Objection{"fault", "In the safeguard, " + fault_text(model_, *fault) + "."};
    }
    return std::nullopt;
  }

 private:
  Handling take(const LoggedStep& step) {
    run_.races.forget();
    const Handling handling = run_.take(position_++, step);
    if (counters_.in_flight > 0) run_.races.commit(counters_.messages + 1);
    return handling;
  }

  std::optional<Objection> misfit_in(const LoggedStep& step) const {
    const Event& event = model_.events[step.event];
    if (run_.policy.cones.awaits_result[step.event] != nullptr) return std::nullopt;
    if (!step.is_certain)
      return Objection{"missing", fmt::format("Its arguments lack what tells whether it is a {}.", event.name)};
    for (int field = 0; field < event.param_count; ++field) {
      if (const Unknown unknown = unknown_in(step, field))
        return Objection{unknown.cause == Unknown::Cause::missing ? "missing" : "misfit",
                         "The argument " + cause_text(model_, unknown) + "."};
    }
    // The model has no such step, so no proof is about it. What the world is, and was, is left to the tool.
    const auto is_of_run = [](const Expr& part) { return reads_run(part.op); };
    Partials frame = frame_of(step);
    for (const Expr& part :
         event.guard.op == Expr::Op::logical_and ? std::span(event.guard.args) : std::span(&event.guard, 1)) {
      if (!interpret::any_part(model_, part, is_of_run) && run_.evaluator.holds(frame, part).is_false())
        return Objection{"misfit", fmt::format("The model has {} only when {}.", event.name, quoted(part.location))};
    }
    return std::nullopt;
  }

  void load_pending(const std::set<int>& events) {
    run_.history.times = {call_.time.value(), call_.time.value()};
    run_.history.attempt.position = position_;
    if (counters_.in_flight > 0) run_.history.pending = run_.pending_of(events);
    for (Pending& each : run_.history.pending)
      each.may_come_last =
          call_.grants.empty() || host_.asking != Asking::by_running || each.asked_for != call_.authority;
  }

  /// Each call that the host asks about has a yes of its own, so one that the person has refused, and that therefore
  /// never ends, does not use up this one.
  void put_earlier_questions_first() {
    std::set<int> events;
    for (const std::set<int>& more : run_.policy.cones.looks_at) events.insert(more.begin(), more.end());
    load_pending(events);
    widen_for_calls_in_flight(run_, false);
    run_.history.pending.clear();
  }

  std::vector<Violation> violations(const LoggedStep& step, bool with_notes) {
    run_.recall();
    if (run_.policy.cones.uses_knowledge) {
      for (const Pending& each : run_.history.pending) {
        LoggedStep perhaps = each.step;
        perhaps.is_certain = false;
        run_.beliefs.record(run_.evaluator, perhaps);
      }
      run_.history.attempt.step = step;
      run_.beliefs.attend(run_.evaluator, step);
    }
    return violations_of(run_.policy.rules, run_.evaluator, step, with_notes);
  }

  std::optional<Objection> judge(const LoggedStep& step) {
    load_pending(run_.policy.cones.looks_at[step.event]);
    const auto passes = [&] { return violations(step, false).empty(); };
    bool is_sure = false;
    std::optional<Objection> found = run_.storage.tentatively([&]() -> std::optional<Objection> {
      widen_for_calls_in_flight(run_, true);
      if (passes()) return std::nullopt;
      std::vector<Violation> all = violations(step, true);
      is_sure = std::ranges::any_of(all, [](const Violation& violation) { return !violation.unknown; });
      if (is_sure) std::erase_if(all, [](const Violation& violation) { return static_cast<bool>(violation.unknown); });
      return objection_of(step, all);
    });
    if (found && !is_sure && holds_in_every_order(run_, passes)) found.reset();
    const auto is_awaited = [&](const Pending& each) { return host_.awaits && host_.awaits(each.call_id); };
    if (found && !is_sure) found->can_wait = std::ranges::any_of(run_.history.pending, is_awaited);
    run_.history.pending.clear();
    return found;
  }

  Objection objection_of(const LoggedStep& step, const std::vector<Violation>& all) const {
    Objection objection{std::string(all.front().failed)};
    for (const Violation& violation : std::span(all).first(std::min(all.size(), most_violations_told)))
      objection.text += (objection.text.empty() ? "" : " ") + violation_text(run_, step, violation);
    if (all.front().unknown.cause == Unknown::Cause::in_flight)
      objection.text += " It may pass once the calls in flight have ended.";
    for (const Violation& violation : all) {
      if (!objection.wish) objection.wish = wish_for(step, violation);
    }
    return objection;
  }

  std::optional<Wish> wish_for(const LoggedStep& step, const Violation& violation) const {
    if (violation.failed != name_of(ReasonKind::missing_authority) || first_unknown(violation.arguments) || !model_.log)
      return std::nullopt;
    const Clause* clause = clause_of(model_.events[step.event], violation);
    const int index = violation.given != nullptr ? violation.given->subject.index : clause->subject.index;
    if (std::ranges::count(model_.log->asks, index, &LogAsk::authority) == 0) return std::nullopt;
    const Authority& authority = model_.authorities[index];
    Json arguments = Json::object();
    for (const Local& param : authority.params)
      arguments[param.name] = json_of(run_, param.type, violation.arguments[param.slot].value);
    return Wish{&authority, compact(arguments),
                subject_text(run_.evaluator, authority.name, authority.params, violation.arguments),
                clause != nullptr && !clause->doc.empty() ? clause->doc : authority.doc};
  }

  LiveRun& run_;
  const Model& model_;
  const Message& call_;
  const Host& host_;
  LiveRun::Counters counters_;
  Position position_;
};

}  // namespace

Answer decide(LiveRun& run, Message& call, const Host& host) {
  const auto objection_to = [&](const Message& tried) {
    return run.storage.tentatively([&] { return Trial(run, tried, host).objection(); });
  };
  const std::optional<Objection> first = objection_to(call);
  if (!first) return {Message::Verdict::accept};
  Answer rejection = rejection_of(call, first->reason, first->text);

  // A call that stands for several steps may need one authority for several things.
  Message approved = call;
  std::vector<std::string> grants;
  std::vector<std::string> subjects;
  for (std::optional<Objection> left = first; left; left = objection_to(approved)) {
    if (left->can_wait && (grants.empty() || host.asking != Asking::never)) return {Message::Verdict::hold};
    const std::optional<Wish>& wish = left->wish;
    if (!wish || wish->authority != first->wish->authority || grants.size() == most_yeses ||
        std::ranges::count(grants, wish->arguments) > 0) {
      if (!grants.empty() && first->text.find(left->text) == std::string::npos)
        rejection.message += " A yes would not help: " + left->text;
      return rejection;
    }
    grants.push_back(wish->arguments);
    subjects.push_back(wish->subject);
    approved.authority = wish->authority->name;
    approved.grants = "[" + joined(grants) + "]";
  }
  if (host.asking == Asking::never) {
    rejection.message += " That takes a person's yes, for which this host cannot ask.";
    return rejection;
  }
  call = std::move(approved);
  return {Message::Verdict::ask, name_of(ReasonKind::missing_authority),
          question_text(call, subjects, first->wish->doc)};
}

}  // namespace orcheck::monitor::guard
