#pragma once

#include "solver/system.hpp"
#include "support/scheduler.hpp"

namespace orcheck::engine {

/// Cuts a path to the target down until no step can be dropped.
Path shortened(const System& system, const Target& target, Path path, Pace& pace);

}  // namespace orcheck::engine
