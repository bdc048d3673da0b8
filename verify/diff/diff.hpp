#pragma once

#include "verify/check.hpp"

namespace orcheck::verify {

/// What changes from one version of a model to the next. The old one is loaded `numbered_like` the new one.
/// Throws `InputError`, naming the declaration in the way, where their worlds cannot be matched.
DiffReport diff(const Model& old_model, const Model& new_model, const CheckOptions& options, Cancellation& cancellation,
                const Interim<DiffReport>& interim = {});

}  // namespace orcheck::verify
