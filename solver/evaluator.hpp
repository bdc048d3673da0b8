#pragma once

#include <vector>

#include "solver/terms.hpp"

namespace orcheck::inline solver {

/// The values of terms, given those of their variables. A Boolean is 0 or 1.
class Evaluator {
 public:
  explicit Evaluator(const Terms& terms) : terms_(terms) {}

  /// A variable that was never set has its default value.
  void set(Term variable, Int value);
  Int operator()(Term term);
  bool holds(Term term) { return (*this)(term) != 0; }
  std::int64_t operations() const { return operations_; }

 private:
  struct Entry {
    Int value;
    Term culprit = true_term;       ///< Of a long conjunction: the part that was false last time, and likely still is.
    std::uint64_t valid_until = 0;  ///< The last `round_` in which the value is right.
  };

  Int known(Term term) const;
  Int compute(const Node& node) const;

  const Terms& terms_;
  std::vector<Entry> entries_;
  std::uint64_t round_ = 1;
  std::int64_t operations_ = 0;
};

/// The value of a variable that nothing constrains: the one nearest to zero.
inline Int default_value(const Node& variable) { return variable.range.clamp(0); }

}  // namespace orcheck::inline solver
