#pragma once

#include <array>

#include "solver/system.hpp"

namespace orcheck::engine {

inline constexpr std::array round_limits{2, 5, 15, 63};

/// Liveness by counting (Claessen and Sörensson). A round is a stretch in which each fairness demand is met. If the
/// response never stays owed for some number of rounds, it cannot stay owed for ever. This only proves, but it needs no
/// copy of the state and no finite one.
struct KLiveness {
  System system;
  std::vector<Target> targets;  ///< One for each of `round_limits`. If any is out of reach, the property holds.
};

KLiveness k_liveness_of(System system, const Liveness& liveness);

}  // namespace orcheck::engine
