#pragma once

#include "model/compare/footprint.hpp"
#include "model/compare/translation.hpp"

namespace orcheck::verify {

/// What has changed in the safeguard and the specification, as far as their structure tells.
struct RuleChanges {
  /// By name of an operation of both models: the differences that it cannot show, since both judge it by the same
  /// rules over the same state.
  std::map<std::string, std::vector<Goal::Kind>> same_sets;
  /// The variables that are declared or kept otherwise, and the knowledge layer if it differs.
  Names changed;
};

RuleChanges compare_rules(Translation& translation);

/// What the safeguard reads and writes in one step of the event.
Footprint& add_safeguard(Footprint& footprint, const Model& model, const Event& event);

}  // namespace orcheck::verify
