#pragma once

#include "engine/ic3/cube.hpp"
#include "engine/options.hpp"
#include "solver/backends/backend.hpp"
#include "solver/system.hpp"
#include "support/task.hpp"

namespace orcheck::engine {

/// Finds the variables that always equal another one or their initial value, and takes them out of the system and the
/// conditions. Gives those equalities, which together are inductive in the system as it was.
std::vector<Term> merge_equal_variables(System& system, std::vector<Term>& conditions, const SearchOptions& options);

/// Invariants such as `known[r] implies copy[r] == made[r]`, as the cubes that they rule out. Together they are
/// inductive.
std::vector<Cube> mirror_invariants(System& system, const Cone& cone, Backend wanted);

}  // namespace orcheck::engine
