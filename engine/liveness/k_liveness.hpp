#pragma once

#include <array>

#include "solver/system.hpp"

namespace orcheck::engine {

inline constexpr std::array round_limits{2, 5, 15, 63};

/// A system with a counter of the fair rounds for which a response has been pending.
struct KLiveness {
  System system;
  std::vector<Target> targets;  ///< One for each of `round_limits`. If any is out of reach, the property holds.
};

KLiveness k_liveness_of(System system, const Liveness& liveness);

}  // namespace orcheck::engine
