#pragma once

#include <cstdint>
#include <vector>

#include "support/integer.hpp"

namespace orcheck::engine {

/// The linear equations that all the points so far satisfy (Karr). It computes modulo a prime, so that its numbers stay
/// small; what it proposes has to be proved anyway.
class AffineHull {
 public:
  explicit AffineHull(const std::vector<Int>& first_point);

  /// Says whether the point was outside.
  bool add(const std::vector<Int>& point);

  /// The sum of `factors[n] * point[n]` is `constant`.
  struct Equation {
    std::vector<std::int64_t> factors;
    Int constant;
  };
  /// Those that have small whole factors. The others are mostly accidents of too few points.
  std::vector<Equation> equations() const;

 private:
  std::vector<Int> origin_;
  std::vector<std::vector<std::int64_t>> rows_;
};

}  // namespace orcheck::engine
