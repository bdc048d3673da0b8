#pragma once

#include "base/turns.hpp"
#include "solver/system.hpp"

namespace orcheck {

/// Cuts a path to the target down until no step can be dropped.
Path shortened(const System& system, const Target& target, Path path, Pace& pace);

}  // namespace orcheck
