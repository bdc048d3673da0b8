#pragma once

#include "scenarios/scenario.hpp"
#include "verify/check.hpp"

namespace orcheck::scenarios {

/// Few and short runs that together show how the safeguard and the specification decide. Unless time runs out, they are
/// the same every time. They point into the model.
Scenarios find_scenarios(const Model& model, const verify::CheckOptions& options, Cancellation& cancellation,
                         const verify::Interim<Scenarios>& interim = {});

/// What an instance need not look for, since one of another size has.
struct Settled {
  std::set<std::string> cases;
  bool goals = false;
};

/// The same for a model without open types.
Scenarios find_in_instance(const Model& model, const verify::CheckOptions& options, Cancellation& cancellation,
                           const verify::Interim<Scenarios>& interim, const Settled& settled = {});

/// Names are told apart also where a file system ignores case.
void make_names_unique(std::vector<Scenario>& scenarios);

}  // namespace orcheck::scenarios
