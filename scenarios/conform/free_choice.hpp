#pragma once

#include "model/model.hpp"

namespace orcheck::scenarios {

/// Throws `InputError`, with the place, if an `any` or `either` of the safeguard can flow into a `check`. The messages
/// of a run then do not settle its verdicts.
void require_single_verdicts(const Model& model);

}  // namespace orcheck::scenarios
