#pragma once

#include <map>
#include <optional>

#include "encode/monitors/query.hpp"
#include "solver/substitution.hpp"

namespace orcheck::encode {

/// A condition that has no `and`, `or` or `not` at its top, as it is read in one place.
struct Atom {
  const Expr* expr = nullptr;
  Term holds = false_term;
  Term decides = false_term;       ///< Whether the outcome would be another if it had the other value.
  std::optional<Term> difference;  ///< Of an integer comparison: the left side less the right.
  std::vector<Query> queries;      ///< What it rests on.
};

/// Finds out when each atom matters. While a probe is in the moment, a variable stands in for each atom.
class McdcProbe {
 public:
  explicit McdcProbe(Terms& terms) : terms_(terms) {}

  Term stand_in(const Expr& expr, Term holds, std::optional<Term> difference);
  /// It is put down to the next atom.
  void note(Query query) { queries_.push_back(std::move(query)); }
  /// The atoms, for an outcome that is made of these terms.
  std::vector<Atom> atoms(const std::vector<Term>& outcome) const;

 private:
  Substitution restoring(std::size_t forced, Term value) const;

  Terms& terms_;
  std::vector<Atom> atoms_;
  std::vector<Term> stand_ins_;  ///< By atom.
  std::map<const Expr*, std::map<Term, Term>> instances_;
  std::vector<Query> queries_;
};

/// With `image` of each of its terms.
template <class Image>
Filter mapped(Filter filter, Image&& image) {
  for (BoundMatch& match : filter) {
    for (BoundTest& test : match.tests) test.operand = mapped(std::move(test.operand), std::ref(image));
  }
  return filter;
}

}  // namespace orcheck::encode
