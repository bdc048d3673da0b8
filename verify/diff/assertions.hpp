#pragma once

#include "engine/options.hpp"
#include "model/compare/footprint.hpp"
#include "model/compare/translation.hpp"
#include "verify/results.hpp"

// The properties, `ensures` and `records` of the old model, and what has become of them.

namespace orcheck::verify {

/// One that the new model still has, and that a change may have broken.
struct AtRisk {
  std::string name;
  Location location;  ///< In the new model.
  Goal before;        ///< In the old model.
};

struct Assertions {
  std::vector<LostProperty> dropped;
  std::vector<Warning> rewritten;
  std::vector<AtRisk> at_risk;
  /// The new model, with a goal for each that is at risk: as the old model had it, if that still fits. The goals after
  /// those are invariants of its own, which may help a proof.
  std::shared_ptr<const Model> host;
};

/// `influenced` is what may go otherwise in the new model's runs.
Assertions compare_assertions(Translation& translation, const Names& influenced, const engine::SearchOptions& options);

}  // namespace orcheck::verify
