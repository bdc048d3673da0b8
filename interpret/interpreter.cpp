#include "interpret/interpreter.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "interpret/bases.hpp"
#include "interpret/cat_values.hpp"
#include "interpret/execute.hpp"
#include "interpret/specification.hpp"
#include "support/errors.hpp"

namespace orcheck::interpret {
namespace {

void run_block(Executor& executor, const Block& block, Frame frame) { executor.run(block, frame); }

/// Records the event and lets everyone react to it.
void announce(Executor& executor, const Action& action, Outcome& outcome) {
  const Event& event = executor.model.events[action.event];
  record(executor, outcome.next, action.event, outcome.fields);
  if (action.kind == Action::Kind::attempt) run_block(executor, action.body, outcome.fields);
  run_handlers(executor, event.orchestrator_handlers, outcome.fields);
}

std::vector<Goal::Kind> broken_obligations(const View& view, const Event& operation, const Assessment& assessment,
                                           const Outcome& outcome) {
  const auto all_hold = [&](const std::vector<Condition>& conditions) {
    Frame frame = outcome.fields;
    return std::ranges::all_of(conditions, [&](const Condition& each) { return holds(view, frame, each.holds); });
  };
  const auto is_incoherent = [&](const GivenReason& reason) { return assessment.is_incoherent(reason.kind); };
  const Decision& decision = outcome.decision;
  const bool certified = assessment.certificate.complete();
  const bool checked = operation.check.has_value();
  const bool read_writes = operation.kind == Event::Kind::read && !assessment.world_changes.empty();

  using enum Goal::Kind;
  std::vector<Goal::Kind> broken;
  if (certified && !assessment.allowed) broken.push_back(acceptance_adequacy);
  if (decision.accepted && !certified) broken.push_back(accept_soundness);
  if (checked && !decision.reasons.empty() && !reason_is_true(view, assessment, decision)) {
    broken.push_back(reject_soundness);
  }
  if (checked && decision.statement == nullptr) broken.push_back(totality);
  if (std::ranges::any_of(assessment.true_reasons, is_incoherent)) broken.push_back(diagnostic_coherence);
  if (decision.accepted && !assessment.allowed) broken.push_back(enforcement);
  if (decision.accepted && (read_writes || !all_hold(operation.records))) broken.push_back(interface);
  if (decision.accepted && !all_hold(operation.ensures)) broken.push_back(conformance);
  if (!view.attempt->denotation().defined) broken.push_back(denotation);
  if (certified && !decision.accepted) broken.push_back(completeness);
  return broken;
}

void make_attempt(Executor& executor, const View& before, const Action& action, Outcome& outcome) {
  const Model& model = executor.model;
  const Event& operation = model.events[action.event];
  outcome.proposed = before.cells;
  Executor on_copy{model, outcome.proposed, before.trace, before.memory, executor.choose, &operation.fields};
  on_copy.run(operation.body, outcome.fields);
  outcome.fields.resize(operation.fields.size());

  const Attempt attempt(before, action.event, outcome);
  const View& view = attempt.now();
  const Assessment assessment = assess(attempt);
  outcome.decision = decide(view, operation, outcome.fields, assessment);
  outcome.broken = broken_obligations(view, operation, assessment, outcome);

  if (outcome.decision.accepted || model.scope == Scope::any) {
    executor.cells = outcome.proposed;
    executor.fault = on_copy.fault;
    if (const int item = attempt.denotation().item(); item >= 0) remember_said(item, outcome.next.memory);
    announce(executor, action, outcome);
  } else {
    if (operation.rejection >= 0) record(executor, outcome.next, operation.rejection, outcome.fields);
    executor.reasons = &outcome.decision.reasons;
    run_block(executor, action.otherwise, outcome.fields);
  }
}

}  // namespace

bool is_initial(const Model& model, const std::vector<Value>& cells) {
  if (std::ssize(cells) != model.cell_count) return false;
  for (const Variable& variable : model.variables) {
    for (int cell = variable.first_cell; cell < variable.first_cell + variable.cell_count; ++cell) {
      if (!variable.type.contains(cells[cell]) || (variable.initial && cells[cell] != *variable.initial)) return false;
    }
  }
  const State state{cells};
  return std::ranges::all_of(model.initially,
                             [&](const Condition& condition) { return holds_in(model, state, condition.holds); });
}

std::optional<Outcome> take_step(const Model& model, const State& state, int action, const std::vector<Value>& fields,
                                 const Choose& choose, const std::vector<Value>& context) {
  return take_step(Moment(model, state), action, fields, choose, context);
}

std::optional<Outcome> take_step(const Moment& moment, int action, const std::vector<Value>& fields,
                                 const Choose& choose, const std::vector<Value>& context) {
  const Model& model = moment.view.model;
  const State& state = moment.state;
  const Action& declared = model.actions[action];
  if (!passes_guards(moment.view, declared, fields)) return std::nullopt;

  Outcome outcome{.next = state, .fields = fields};
  if (declared.kind == Action::Kind::attempt) outcome.context = context;
  remember_state(moment.view, outcome.next.memory);
  ++outcome.next.depth;
  Executor executor{model, outcome.next.cells, outcome.next.trace, outcome.next.memory, choose};
  switch (declared.kind) {
    case Action::Kind::step:
    case Action::Kind::wait: run_block(executor, declared.body, fields); break;
    case Action::Kind::event:
      run_block(executor, model.events[declared.event].body, fields);
      announce(executor, declared, outcome);
      break;
    case Action::Kind::attempt: make_attempt(executor, moment.view, declared, outcome); break;
  }
  outcome.fault = std::move(executor.fault);
  if (outcome.fault) outcome.broken.push_back(Goal::Kind::ranges);
  return outcome;
}

std::optional<Outcome> take_move(const Model& model, const State& state, const Move& move) {
  if (move.action < 0 || move.action >= std::ssize(model.actions)) {
    throw InternalFault(fmt::format("step {} takes an action that the model does not have", state.depth + 1));
  }
  const Action& action = model.actions[move.action];
  const auto fault = [&](const std::string& problem) {
    return InternalFault(fmt::format("step {} ({}) {}", state.depth + 1, action.name, problem));
  };

  const std::vector<Local>& fields = fields_of(model, action);
  if (move.fields.size() != fields.size()) {
    throw fault(fmt::format("has {} fields instead of {}", move.fields.size(), fields.size()));
  }
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (!fields[i].type.contains(move.fields[i])) throw fault(fmt::format("has '{}' outside its type", fields[i].name));
  }

  const auto fits_local = [](const Local& local, const Value& value) { return local.type.contains(value); };
  if (action.kind == Action::Kind::attempt && !std::ranges::equal(model.context, move.context, fits_local)) {
    throw fault("has a context that does not fit the model's");
  }

  std::size_t used = 0;
  const Choose choose = [&](const Type& type) {
    if (used == move.choices.size()) throw fault(fmt::format("needs more choices than the {} given", used));
    if (!type.contains(move.choices[used])) throw fault(fmt::format("has choice {} outside its type", used + 1));
    return move.choices[used++];
  };
  std::optional<Outcome> outcome = take_step(model, state, move.action, move.fields, choose, move.context);
  if (outcome && used != move.choices.size()) {
    throw fault(fmt::format("uses only {} of its {} choices", used, move.choices.size()));
  }
  return outcome;
}

bool holds_in(const Model& model, const State& state, const Expr& condition, const std::vector<Value>& arguments) {
  Frame frame = arguments;
  return holds(view_of(model, state), frame, condition);
}

bool is_target(const Moment& moment, const Goal& goal) {
  Frame frame;
  if (goal.is_about_steps() || goal.kind == Goal::Kind::progress) return false;
  switch (goal.kind) {
    case Goal::Kind::abstraction: return !abstraction_in(moment.view).unbacked.empty();
    case Goal::Kind::flag: return CatValues(moment.view).passes(moment.view.model.cat.flags[goal.flag]);
    case Goal::Kind::invariant: return !holds(moment.view, frame, goal.condition);
    case Goal::Kind::reachable: return holds(moment.view, frame, goal.condition);
    default: throw InternalFault("a goal of an unknown kind");
  }
}

std::optional<std::vector<Value>> enabling_arguments(const Model& model, const State& state, int action,
                                                     const std::vector<FixedArgument>& fixed) {
  return find_arguments(view_of(model, state), model.actions[action], fixed);
}

}  // namespace orcheck::interpret
