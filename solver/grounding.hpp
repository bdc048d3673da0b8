#pragma once

#include <span>
#include <vector>

#include "solver/system.hpp"

namespace orcheck::inline solver {

/// A first-order system with some number of ids in each sort that has no size.
struct Grounding {
  /// The entry of a first-order state variable that a state variable here is.
  struct Origin {
    int variable = 0;
    std::vector<int> ids;
  };

  System system;
  std::vector<Origin> origins;
  std::vector<Term> conditions;  ///< Those that it was asked for, in its own store.
};

Grounding grounded(const System& first_order, int size, std::span<const Term> conditions);

}  // namespace orcheck::inline solver
