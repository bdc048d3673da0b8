#include "model/onlooker.hpp"

#include <fmt/format.h>

#include "base/errors.hpp"
#include "model/bases.hpp"
#include "model/execute.hpp"
#include "model/explain_step.hpp"
#include "model/specification.hpp"

namespace orcheck {
namespace {

bool is_in(Goal::Kind set, const Decision& decision, const Assessment& assessment) {
  if (set == Goal::Kind::newly_accepted) return decision.accepted;
  return set == Goal::Kind::newly_certified ? assessment.certificate.complete() : assessment.allowed;
}

/// What the explanation of an obligation says about the clauses, without its word on the safeguard.
std::vector<Remark> failing_clauses(Model model, int event, Goal::Kind obligation, const State& before,
                                    const Outcome& outcome) {
  model.actions = {{.kind = Action::Kind::attempt, .event = event}};
  Story story{{.moves = {{}}}};
  explain_step(model, obligation, before, outcome, story);
  if (!model.events[event].check) story.remarks.pop_back();
  return story.remarks;
}

}  // namespace

Onlooker::Onlooker(const Model& runner, const std::vector<Value>& initial) : runner_(runner), watch_(*runner.watch) {
  for (const Variable& variable : watch_.watcher.variables) {
    state_.cells.insert(state_.cells.end(), variable.cell_count, variable.initial.value_or(Value{}));
  }
  state_.cells = with_world(watch_, state_.cells, initial);
}

Outcome Onlooker::as_seen(const Action& action, const Outcome& outcome) const {
  Outcome seen{.next = {.depth = outcome.next.depth},
               .fields = picked(outcome.fields, watch_.twins[action.event].fields)};
  if (action.kind != Action::Kind::attempt) return seen;
  seen.context = picked(outcome.context, watch_.context);
  seen.proposed = with_world(watch_, state_.cells, outcome.proposed);
  return seen;
}

void Onlooker::follow(const Action& action, const Outcome& outcome) {
  const Model& watcher = watch_.watcher;
  State next = state_;
  remember_state(view_of(watcher, state_), next.memory);
  ++next.depth;
  next.cells = with_world(watch_, next.cells, outcome.next.cells);
  const int event = action.event < 0 ? -1 : watch_.twins[action.event].event;
  if (event >= 0 && (outcome.decision.accepted || runner_.scope == Scope::any)) {
    const Frame fields = as_seen(action, outcome).fields;
    const int item = denotation_of(view_of(watcher, state_), watcher.events[event], fields).item();
    if (item >= 0) remember_said(item, next.memory);
    next.trace.record({event, fields, next.depth});
    const Choose no_choice;
    Executor executor{watcher, next.cells, next.trace, next.memory, no_choice};
    run_handlers(executor, watcher.events[event].safeguard_handlers, fields);
  }
  state_ = std::move(next);
}

void Onlooker::explain(Goal::Kind difference, const State& before, const Action& action, const Outcome& outcome,
                       Story& story) const {
  if (action.kind != Action::Kind::attempt ||
      !is_in(difference, outcome.decision, assess(Attempt(view_of(runner_, before), action.event, outcome)))) {
    throw InternalFault("its last step is not in the set");
  }
  const bool is_accepted = difference == Goal::Kind::newly_accepted;
  const bool is_certified = difference == Goal::Kind::newly_certified;
  story.headline = fmt::format("{} {} a call that {} does not", watch_.runner_title,
                               is_accepted    ? "accepts"
                               : is_certified ? "certifies"
                                              : "allows",
                               watch_.watcher_title);
  const Event& operation = runner_.events[action.event];
  const int event = watch_.twins[action.event].event;
  if (event < 0) {
    if (operation.kind != Event::Kind::write) throw InternalFault("its last step is no write");
    story.remarks.push_back({fmt::format("{} does not exist in {}.", operation.name, watch_.watcher_title),
                             operation.location, operation.doc});
    return;
  }

  Outcome seen = as_seen(action, outcome);
  const Attempt attempt(view_of(watch_.watcher, state_), event, seen);
  const Assessment assessment = assess(attempt);
  seen.decision = decide(attempt.now(), attempt.operation(), seen.fields, assessment);
  if (is_in(difference, seen.decision, assessment)) throw InternalFault("the two models agree on its last step");
  if (is_accepted) {
    const std::string reason = decision_text(attempt.now(), seen.decision);
    const Statement* verdict = seen.decision.statement;
    story.remarks.push_back({fmt::format("Under {}, the last call is rejected {}.", watch_.watcher_title,
                                         reason.empty() ? "without a reason" : "with `" + reason + "`"),
                             verdict != nullptr ? verdict->location : attempt.operation().location});
    return;
  }
  story.remarks = failing_clauses(watch_.watcher, event,
                                  is_certified ? Goal::Kind::accept_soundness : Goal::Kind::enforcement, state_, seen);
  if (!story.remarks.empty()) story.remarks.front().text.insert(0, fmt::format("Under {}: ", watch_.watcher_title));
}

}  // namespace orcheck
