#pragma once

#include "solver/system.hpp"
#include "support/task.hpp"

namespace orcheck::engine {

/// Cuts a path to the target down until no step can be dropped.
Path shortened(const System& system, const Target& target, Path path);

}  // namespace orcheck::engine
