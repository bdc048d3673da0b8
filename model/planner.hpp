#pragma once

#include "model/model.hpp"

namespace orcheck::inline model {

bool has_orchestrator(const Model& model);

/// With a plain call of each operation in the place of the orchestrator. Unlike under `Scope::any`, a rejected call
/// still has no effect.
Model with_any_planner(Model model);

}  // namespace orcheck::inline model
