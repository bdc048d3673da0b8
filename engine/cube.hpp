#pragma once

#include <vector>

#include "solver/terms.hpp"

namespace orcheck {

/// A conjunction of literals over the state, sorted.
using Cube = std::vector<Term>;

/// The clause that rules the cube out.
inline std::vector<Term> negated(Cube cube) {
  for (Term& literal : cube) literal = !literal;
  return cube;
}

}  // namespace orcheck
