#include "model/planner.hpp"

namespace orcheck::inline model {

bool has_orchestrator(const Model& model) {
  return std::ranges::count(model.actions, Owner::orchestrator, &Action::owner) > 0;
}

Model with_any_planner(Model model) {
  std::erase_if(model.actions, [](const Action& action) {
    return action.owner == Owner::orchestrator || action.kind == Action::Kind::attempt;
  });
  for (int index = 0; index < std::ssize(model.events); ++index) {
    Event& event = model.events[index];
    event.orchestrator_handlers.clear();
    if (!event.is_operation()) continue;
    const std::vector params(event.fields.begin(), event.fields.begin() + event.param_count);
    model.actions.push_back({{event.name}, Action::Kind::attempt, Owner::service, index, params, {.value = 1}});
  }
  return model;
}

}  // namespace orcheck::inline model
