#pragma once

#include "solver/backend.hpp"

namespace orcheck {

enum class Engine { automatic, bmc, k_induction, ic3 };

struct SearchOptions {
  Engine engine = Engine::automatic;
  Backend backend = Backend::automatic;
  int depth = 20;  ///< Bounds BMC and k-induction.
  int jobs = 2;
};

}  // namespace orcheck
