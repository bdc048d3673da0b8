#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <functional>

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
  void bind(Term term, Term image) { images_[term.node()] = image; }
  Term operator()(Term term);

 private:
  const Terms* from_;
  Terms* to_;
  std::uint32_t oldest_ = 0;
  boost::unordered_flat_map<std::uint32_t, Term> images_;
};

}  // namespace orcheck
