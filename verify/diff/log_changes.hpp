#pragma once

#include "verify/results.hpp"

namespace orcheck::verify {

/// A `log` block decides which calls a guard checks at all, and no run of a model shows it.
std::vector<Warning> log_changes(const Model& old_model, const Model& new_model);

}  // namespace orcheck::verify
