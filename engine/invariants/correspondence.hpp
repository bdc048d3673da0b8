#pragma once

#include "engine/options.hpp"
#include "solver/system.hpp"
#include "support/task.hpp"

namespace orcheck::engine {

/// Finds the variables that always equal another one or their initial value, and takes them out of the system and the
/// conditions. Gives those equalities, which together are inductive in the system as it was.
std::vector<Term> merge_equal_variables(System& system, std::vector<Term>& conditions, const SearchOptions& options);

}  // namespace orcheck::engine
