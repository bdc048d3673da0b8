#pragma once

#include "model/model.hpp"

namespace orcheck::inline model {

/// All that an action does, apart from the safeguard: what decides which runs there are.
struct Behaviour {
  int event = -1;
  std::vector<Local> fields;
  std::vector<Expr> guards;
  Block body;                     ///< Of the step, the event or the operation.
  std::vector<Handler> reaction;  ///< The block of the call, and the orchestrator's handlers.
  Block otherwise;
};

inline Behaviour behaviour_of(const Model& model, const Action& action) {
  if (action.event < 0) return {-1, action.params, {action.guard}, action.body};
  const Event& event = model.events[action.event];
  Behaviour behaviour{
      action.event,    event.fields, {action.guard, event.guard}, event.body, event.orchestrator_handlers,
      action.otherwise};
  behaviour.reaction.insert(behaviour.reaction.begin(), {action.location, {.value = 1}, action.body});
  return behaviour;
}

}  // namespace orcheck::inline model
