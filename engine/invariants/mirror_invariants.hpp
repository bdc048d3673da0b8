#pragma once

#include "engine/ic3/cube.hpp"
#include "solver/backends/backend.hpp"
#include "solver/system.hpp"
#include "support/task.hpp"

namespace orcheck::engine {

/// Invariants such as `known[r] implies copy[r] == made[r]`, as the cubes that they rule out. Together they are
/// inductive.
std::vector<Cube> mirror_invariants(System& system, const Cone& cone, Backend wanted);

}  // namespace orcheck::engine
