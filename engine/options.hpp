#pragma once

#include "solver/backend.hpp"

namespace orcheck {

enum class Engine { automatic, bmc, k_induction, ic3 };

/// Each can be switched off, to measure it or to test that it changes no verdict.
struct Reductions {
  bool cone = true;
  bool symmetry = true;
  bool conjectures = true;
  bool simulation = true;
};

struct SearchOptions {
  Engine engine = Engine::automatic;
  Backend backend = Backend::automatic;
  int depth = 20;  ///< Bounds BMC and k-induction.
  int jobs = 2;
  Reductions reductions;
};

}  // namespace orcheck
