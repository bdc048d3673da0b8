#pragma once

#include "base/turns.hpp"
#include "engine/cube.hpp"
#include "solver/backend.hpp"
#include "solver/system.hpp"

namespace orcheck {

/// Invariants such as `known[r] implies copy[r] == made[r]`, as the cubes that they rule out. Together they are
/// inductive.
std::vector<Cube> mirror_invariants(System& system, const Cone& cone, Backend wanted, Pace& pace);

}  // namespace orcheck
