#pragma once

#include <vector>

#include "solver/terms.hpp"

namespace orcheck {

/// Rebuilds terms with some of their parts replaced, and remembers its work.
class Substitution {
 public:
  /// It saves time to name the `oldest` term that will be bound: what is older cannot hold it.
  explicit Substitution(Terms& terms, Term oldest = always) : from_(&terms), to_(&terms), oldest_(oldest.node()) {}
  /// Carries terms to another store. A variable that is not bound must have the same handle there.
  Substitution(const Terms& from, Terms& to) : from_(&from), to_(&to) {}

  /// `term` is not negated, and no term that holds it has been rebuilt yet.
  void bind(Term term, Term image) { slot(term) = image; }
  Term operator()(Term term);

 private:
  static constexpr Term unknown{UINT32_MAX};

  Term& slot(Term term) {
    const std::size_t index = term.node() - oldest_;
    if (index >= images_.size()) images_.resize(index + index / 4 + 1, unknown);
    return images_[index];
  }

  const Terms* from_;
  Terms* to_;
  std::uint32_t oldest_ = 0;
  std::vector<Term> images_;  ///< By node, from the oldest.
};

}  // namespace orcheck
