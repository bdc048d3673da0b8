#pragma once

#include "scenarios/scenario.hpp"

namespace orcheck::scenarios {

/// The file of a scenario, in JSON or in ITF, with each step, message or state on a line of its own.
std::string scenario_text(const Model& model, const Scenario& scenario, bool itf);

}  // namespace orcheck::scenarios
