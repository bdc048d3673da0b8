#pragma once

#include "solver/backends/backend.hpp"
#include "verify/diff/rules.hpp"
#include "verify/results.hpp"

namespace orcheck::verify {

/// What has changed in the runs of a model.
struct RunChanges {
  std::optional<Warning> warning;  ///< `other_runs`.
  /// The variables and events that may go otherwise. What reads none of them has the same values in both models.
  Names influenced;
};

RunChanges compare_runs(Translation& translation, const RuleChanges& rules, Backend backend);

}  // namespace orcheck::verify
