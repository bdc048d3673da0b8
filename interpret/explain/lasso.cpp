#include "interpret/explain/lasso.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "interpret/explain/evidence.hpp"
#include "interpret/explain/history.hpp"
#include "interpret/explain/words.hpp"
#include "interpret/interpreter.hpp"
#include "support/errors.hpp"

namespace orcheck::interpret {
namespace {

/// The trace grows while the cells repeat, so one round does not show that the next goes the same way.
constexpr int rounds = 3;

/// Actions that are enabled and taken as one, with some parameters held: what weak fairness speaks of.
struct Demand {
  std::vector<int> actions;
  std::vector<FixedArgument> fixed;
};

/// One time round the loop: each move with the state before it. An idle run has a state and no move.
struct Round {
  std::span<const State> states;
  std::span<const Move> moves;
};

bool is_taken(const Demand& demand, const Round& round) {
  return std::ranges::any_of(round.moves, [&](const Move& move) {
    return std::ranges::find(demand.actions, move.action) != demand.actions.end() &&
           std::ranges::all_of(demand.fixed, [&](const auto& held) { return move.fields[held.slot] == held.value; });
  });
}

/// The first state of the round in which the demand is, or is not, enabled.
const State* find_state(const Model& model, const Demand& demand, const Round& round, bool enabled) {
  const auto found = std::ranges::find_if(round.states, [&](const State& state) {
    const auto can_run = [&](int action) { return is_enabled(model, state, action, demand.fixed); };
    return std::ranges::any_of(demand.actions, can_run) == enabled;
  });
  return found == round.states.end() ? nullptr : &*found;
}

bool is_starved(const Model& model, const Demand& demand, const Round& round) {
  return !is_taken(demand, round) && find_state(model, demand, round, false) == nullptr;
}

/// Gives the first demand for one action that is `wanted`, with each combination of values for the `slots`.
std::optional<Demand> find_demand(const Model& model, Demand demand, std::span<const int> slots,
                                  const std::function<bool(const Demand&)>& wanted) {
  if (slots.empty()) return wanted(demand) ? std::optional(demand) : std::nullopt;
  std::optional<Demand> found;
  demand.fixed.push_back({slots.front()});
  any_value(model.actions[demand.actions.front()].params[slots.front()].type, [&](const Value& value) {
    demand.fixed.back().value = value;
    found = find_demand(model, demand, slots.subspan(1), wanted);
    return found.has_value();
  });
  return found;
}

std::string demand_text(const Model& model, const Demand& demand) {
  const Action& action = model.actions[demand.actions.front()];
  std::vector<std::string> held;
  for (const auto& [slot, value] : demand.fixed) {
    held.push_back(action.params[slot].name + " = " + value_text(model, action.params[slot].type, value));
  }
  return action_text(model, action) + (held.empty() ? "" : " with " + listed(held));
}

void require_fair(const Model& model, const Round& round) {
  const auto starved = [&](const Demand& demand) { return is_starved(model, demand, round); };
  const auto unfair = [](const std::string& who) {
    return InternalFault("the run is not fair: " + who + " stays enabled and is never taken");
  };
  if (starved(Demand{actions_named(model, "orchestrator")})) throw unfair("the orchestrator");
  for (int action = 0; action < std::ssize(model.actions); ++action) {
    if (!model.actions[action].fair) continue;
    if (const auto demand = find_demand(model, {{action}}, model.actions[action].fair_params, starved)) {
      throw unfair(demand_text(model, *demand));
    }
  }
}

/// Plays the further rounds, and checks each one.
void go_round(const Model& model, const Run& run, std::vector<State>& states) {
  const auto moves = std::span(run.moves).subspan(*run.loop);
  if (moves.empty()) return require_fair(model, {std::span(states).last(1), moves});
  for (int round = 1; round <= rounds; ++round) {
    for (const Move& move : round == 1 ? std::span<const Move>() : moves) {
      std::optional<Outcome> outcome = take_move(model, states.back(), move);
      if (!outcome || outcome->faulty()) {
        throw InternalFault(fmt::format("in round {} of the loop, {} {}", round, model.actions[move.action].name,
                                        outcome ? "is faulty" : "does not pass its guards"));
      }
      states.push_back(std::move(outcome->next));
    }
    const std::vector<Value>& start = states[*run.loop].cells;
    const auto differing = std::ranges::mismatch(start, states.back().cells).in1;
    if (differing != start.end()) {
      throw InternalFault(fmt::format("round {} of the loop does not bring {} back to its value", round,
                                      cell_text(model, static_cast<int>(differing - start.begin()))));
    }
    require_fair(model, {std::span(states).last(moves.size() + 1).first(moves.size()), moves});
  }
}

/// The first state of the run itself that has the left side and is never answered.
const State& first_unanswered(const Model& model, const Goal& goal, const Run& run, const std::vector<State>& states) {
  std::size_t first = states.size();
  while (first > 0 && !holds_in(model, states[first - 1], goal.response, run.arguments)) --first;
  for (; first <= run.moves.size(); ++first) {
    if (holds_in(model, states[first], goal.condition, run.arguments)) return states[first];
  }
  throw InternalFault("no state has the left side of 'leadsto' without the right side at or after it");
}

/// A fair action that is taken, but never with some value for which it stays enabled.
std::optional<Remark> overlooked_argument(const Model& model, int action, const Round& round) {
  constexpr int most_values = 1024;
  const Action& declared = model.actions[action];
  for (const Local& param : declared.params) {
    if (param.type.is_collection() || param.type.value_count() > most_values) continue;
    const auto starved = [&](const Demand& demand) { return is_starved(model, demand, round); };
    if (const auto demand = find_demand(model, {{action}}, std::span(&param.slot, 1), starved)) {
      return Remark{fmt::format("{} stays enabled and is never taken: other arguments satisfy its fairness. "
                                "`fair({})` would ask for each value.",
                                demand_text(model, *demand), param.name),
                    declared.location};
    }
  }
  return std::nullopt;
}

void explain_starvation(const Model& model, const Round& round, std::vector<Remark>& remarks) {
  std::vector<std::string> not_fair;
  for (int action = 0; action < std::ssize(model.actions); ++action) {
    const Action& declared = model.actions[action];
    if (!declared.fair) {
      if (is_starved(model, {{action}}, round)) not_fair.push_back(action_text(model, declared));
      continue;
    }
    const auto passed_over = [&](const Demand& demand) {
      return !is_taken(demand, round) && find_state(model, demand, round, true) != nullptr;
    };
    if (const auto demand = find_demand(model, {{action}}, declared.fair_params, passed_over)) {
      remarks.push_back(
          {fmt::format("{} is never taken: it is not enabled {}, and `fair` helps only what stays enabled.",
                       demand_text(model, *demand), moment_text(find_state(model, *demand, round, false)->depth)),
           declared.location});
    } else if (std::optional<Remark> remark = overlooked_argument(model, action, round)) {
      remarks.push_back(std::move(*remark));
    }
  }
  if (not_fair.empty()) return;
  remarks.push_back({listed(not_fair) + (not_fair.size() == 1 ? " stays enabled and is never taken: it is not `fair`."
                                                              : " stay enabled and are never taken: none is `fair`.")});
}

void explain_idling(const Model& model, const State& state, std::vector<Remark>& remarks) {
  Facts facts;
  for (const Action& action : model.actions) {
    if (action.fair || action.owner == Owner::orchestrator)
      facts.push_back(why_disabled(view_of(model, state), action));
  }
  remarks.push_back({facts.empty() ? "Nothing is `fair`, so the run may idle for ever."
                                   : because("The run may idle for ever", facts)});
}

}  // namespace

void explain_lasso(const Model& model, const Goal& goal, std::vector<State> states, Story& story) {
  const Run& run = story.run;
  const int length = static_cast<int>(run.moves.size());
  if (!run.loop || *run.loop < 0 || *run.loop > length) throw InternalFault("the run has no loop within its steps");
  const auto fits = [](const Local& param, const Value& value) { return param.type.contains(value); };
  if (!std::ranges::equal(goal.params, run.arguments, fits)) {
    throw InternalFault("the arguments do not fit the parameters of the property");
  }
  go_round(model, run, states);

  const bool idles = *run.loop == length;
  const State& trigger = first_unanswered(model, goal, run, states);
  const std::string subject =
      goal.params.empty() ? "" : "for " + listed(bindings_text(model, goal.params, run.arguments)) + ", ";
  story.headline = fmt::format("{}a fair run can {} for ever without {}", subject, idles ? "idle" : "loop",
                               quoted(goal.response.location));

  const Evidence request = gather_evidence(view_of(model, trigger), run.arguments, goal.condition);
  const Evidence response = gather_evidence(view_of(model, states[length]), run.arguments, goal.response);
  const std::string when = trigger.depth == 0 ? "At the start, " : fmt::format("After step {}, ", trigger.depth);
  if (goal.condition.op != Expr::Op::constant) story.remarks.push_back({verdict_sentence(when, request)});
  story.remarks.push_back(
      {verdict_sentence(fmt::format("The right side is never true {}. At the end, ",
                                    trigger.depth == 0 ? "in this run" : fmt::format("from step {} on", trigger.depth)),
                        response),
       response.decisive->location, goal.doc});

  if (idles) explain_idling(model, states[length], story.remarks);
  const auto moves = std::span(run.moves).subspan(*run.loop);
  explain_starvation(model, {std::span(states).subspan(*run.loop, idles ? 1 : moves.size()), moves}, story.remarks);
}

}  // namespace orcheck::interpret
