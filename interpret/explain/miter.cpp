#include "interpret/explain/miter.hpp"

#include <fmt/format.h>

#include "interpret/bases.hpp"
#include "interpret/execute.hpp"
#include "interpret/explain/step.hpp"
#include "interpret/specification.hpp"
#include "support/errors.hpp"

namespace orcheck::interpret {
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

MiterReplay::MiterReplay(const Model& runner, const std::vector<Value>& initial)
    : runner_(runner), miter_(*runner.miter) {
  for (const Variable& variable : miter_.follower.variables) {
    state_.cells.insert(state_.cells.end(), variable.cell_count, variable.initial.value_or(Value{}));
  }
  state_.cells = with_world(miter_, state_.cells, initial);
}

Outcome MiterReplay::as_seen(const Action& action, const Outcome& outcome) const {
  Outcome seen{.next = {.depth = outcome.next.depth},
               .fields = picked(outcome.fields, miter_.twins[action.event].fields)};
  if (action.kind != Action::Kind::attempt) return seen;
  seen.context = picked(outcome.context, miter_.context);
  seen.proposed = with_world(miter_, state_.cells, outcome.proposed);
  return seen;
}

void MiterReplay::follow(const Action& action, const Outcome& outcome) {
  const Model& follower = miter_.follower;
  State next = state_;
  remember_state(view_of(follower, state_), next.memory);
  ++next.depth;
  next.cells = with_world(miter_, next.cells, outcome.next.cells);
  const Choose no_choice;
  Executor executor{follower, next.cells, next.trace, next.memory, no_choice};
  if (action.event >= 0 && (outcome.decision.accepted || runner_.scope == Scope::any)) {
    const int event = miter_.twins[action.event].event;
    const Frame fields = as_seen(action, outcome).fields;
    const int item = denotation_of(view_of(follower, state_), follower.events[event], fields).item();
    if (item >= 0) remember_said(item, next.memory);
    record(executor, next, event, fields);
  } else if (action.event >= 0 && runner_.events[action.event].rejection >= 0) {
    const Miter::Twin& twin = miter_.twins[runner_.events[action.event].rejection];
    record(executor, next, twin.event, picked(outcome.fields, twin.fields));
  }
  state_ = std::move(next);
}

void MiterReplay::explain(Goal::Kind difference, const State& before, const Action& action, const Outcome& outcome,
                          Story& story) const {
  if (action.kind != Action::Kind::attempt ||
      !is_in(difference, outcome.decision, assess(Attempt(view_of(runner_, before), action.event, outcome)))) {
    throw InternalFault("its last step is not in the set");
  }
  const bool is_accepted = difference == Goal::Kind::newly_accepted;
  const bool is_certified = difference == Goal::Kind::newly_certified;
  story.headline = fmt::format("{} {} a call that {} does not", miter_.runner_title,
                               is_accepted    ? "accepts"
                               : is_certified ? "certifies"
                                              : "allows",
                               miter_.follower_title);
  const Event& operation = runner_.events[action.event];
  const int event = miter_.twins[action.event].event;
  if (miter_.twins[action.event].is_blank) {
    if (operation.kind != Event::Kind::write) throw InternalFault("its last step is no write");
    story.remarks.push_back({fmt::format("{} does not exist in {}.", operation.name, miter_.follower_title),
                             operation.location, operation.doc});
    return;
  }

  Outcome seen = as_seen(action, outcome);
  const Attempt attempt(view_of(miter_.follower, state_), event, seen);
  const Assessment assessment = assess(attempt);
  seen.decision = decide(attempt.now(), attempt.operation(), seen.fields, assessment);
  if (is_in(difference, seen.decision, assessment)) throw InternalFault("the two models agree on its last step");
  if (is_accepted) {
    const std::string reason = decision_text(attempt.now(), seen.decision);
    const Statement* verdict = seen.decision.statement;
    story.remarks.push_back({fmt::format("Under {}, the last call is rejected {}.", miter_.follower_title,
                                         reason.empty() ? "without a reason" : "with `" + reason + "`"),
                             verdict != nullptr ? verdict->location : attempt.operation().location});
    return;
  }
  story.remarks = failing_clauses(miter_.follower, event,
                                  is_certified ? Goal::Kind::accept_soundness : Goal::Kind::enforcement, state_, seen);
  if (!story.remarks.empty()) story.remarks.front().text.insert(0, fmt::format("Under {}: ", miter_.follower_title));
}

}  // namespace orcheck::interpret
