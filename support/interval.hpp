#pragma once

#include <algorithm>

#include "support/integer.hpp"

namespace orcheck::inline support {

/// The integers from `lo` to `hi`, both included. Either end may be infinite.
struct Interval {
  Int lo;
  Int hi;

  static Interval everything() { return {-Int::infinity(), Int::infinity()}; }

  bool empty() const { return lo > hi; }
  bool is_finite() const { return lo.is_finite() && hi.is_finite(); }
  Int size() const { return empty() ? 0 : hi - lo + 1; }
  bool contains(Int value) const { return lo <= value && value <= hi; }
  bool contains(const Interval& other) const { return lo <= other.lo && other.hi <= hi; }
  Int clamp(Int value) const { return std::clamp(value, lo, hi); }
  friend bool operator==(const Interval&, const Interval&) = default;
};

inline Interval hull(const Interval& a, const Interval& b) { return {std::min(a.lo, b.lo), std::max(a.hi, b.hi)}; }
inline Interval meet(const Interval& a, const Interval& b) { return {std::max(a.lo, b.lo), std::min(a.hi, b.hi)}; }

inline Interval operator+(const Interval& a, const Interval& b) { return {a.lo + b.lo, a.hi + b.hi}; }
inline Interval operator-(const Interval& a, const Interval& b) { return {a.lo - b.hi, a.hi - b.lo}; }
inline Interval operator*(const Interval& a, const Interval& b) {
  const auto [lo, hi] = std::minmax({a.lo * b.lo, a.lo * b.hi, a.hi * b.lo, a.hi * b.hi});
  return {lo, hi};
}
inline Interval operator/(const Interval& a, Int divisor) { return {a.lo / divisor, a.hi / divisor}; }
inline Interval operator%(const Interval& a, Int divisor) {
  if (a.is_finite() && a.lo / divisor == a.hi / divisor) return {a.lo % divisor, a.hi % divisor};
  return {0, divisor - 1};
}

}  // namespace orcheck::inline support
