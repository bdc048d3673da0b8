#pragma once

#include <map>
#include <vector>

#include "solver/first_order.hpp"

namespace orcheck::engine {

/// What a solver needs in order to reason about totals over ids, of which it knows nothing.
class SumTheory {
 public:
  /// A total with a variable in the place of each id that it is about, and the function of those that stands for it.
  struct Shape {
    std::vector<Term> parameters;
    Term function;
  };

  explicit SumTheory(Terms& terms);
  SumTheory(const SumTheory&) = delete;
  SumTheory& operator=(const SumTheory&) = delete;

  /// With an uninterpreted function in the place of each total.
  Term abstracted(Term term) { return abstraction_(term); }
  const std::map<Term, Shape>& shapes() const { return shapes_; }

  /// Facts about the totals in the conditions that are under no binder. They hold for any finite number of ids.
  Term facts_about(std::span<const Term> conditions);

 private:
  Term stand_in(Term total);
  Term facts_of_sort(int sort, const std::vector<Term>& totals, std::vector<Term> named);

  Terms& terms_;
  Rewriter abstraction_;
  std::map<Term, Shape> shapes_;
  std::map<std::pair<int, std::size_t>, Term> parameters_;  ///< By sort and position.
};

}  // namespace orcheck::engine
