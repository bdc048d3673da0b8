#pragma once

#include "model/model.hpp"
#include "model/run.hpp"

namespace orcheck::scenarios {

/// Throws `InputError`, with the place, if an `any` or `either` in a handler of the safeguard can flow into a `check`.
/// The messages of a run then do not settle its verdicts. A variable may start as `any`, as one that holds ids must,
/// unless an `initially` reads it.
void require_single_verdicts(const Model& model);

/// The same if the run has other verdicts when one of those variables starts with its first or its last value.
void require_single_verdicts(const Model& model, const Run& run);

}  // namespace orcheck::scenarios
