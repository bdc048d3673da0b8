#pragma once

#include <algorithm>
#include <vector>

#include "solver/terms.hpp"

namespace orcheck::engine {

/// A conjunction of literals over the state, sorted.
using Cube = std::vector<Term>;

/// The clause that rules the cube out.
inline std::vector<Term> negated(Cube cube) {
  for (Term& literal : cube) literal = !literal;
  return cube;
}

inline bool has(const Cube& cube, Term literal) { return std::ranges::binary_search(cube, literal); }

inline Cube with(Cube cube, Term literal) {
  if (literal != true_term && !has(cube, literal)) cube.insert(std::ranges::upper_bound(cube, literal), literal);
  return cube;
}

inline Cube without(Cube cube, Term literal) {
  std::erase(cube, literal);
  return cube;
}

inline Cube cube_of(std::vector<Term> literals) {
  std::erase(literals, true_term);
  std::ranges::sort(literals);
  literals.erase(std::unique(literals.begin(), literals.end()), literals.end());
  return literals;
}

}  // namespace orcheck::engine
