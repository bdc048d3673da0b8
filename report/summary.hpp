#pragma once

#include <string>
#include <vector>

#include "verify/results.hpp"

// What every format says about a result.

namespace orcheck {

const char* name_of(Verdict verdict);

/// What the verdict means for this goal, as a clause without a full stop.
std::string headline_of(const Model& model, const Result& result);

/// The constants for whose values alone the results hold: those that size a type or are overridden.
std::vector<const Constant*> covered_constants(const Model& model);

}  // namespace orcheck
