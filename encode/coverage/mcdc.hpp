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
  Term left = false_term;          ///< Of the same: the left side, unless one side is a constant.
  std::vector<Query> queries;      ///< What it rests on.
  std::vector<int> decided;        ///< The parts of the outcome that it can change.
  /// An integer that is looked up by conditions is an atom too: that it is off by `error`, which is never so.
  int error = 0;
  std::vector<Term> rows;  ///< When it has each of the values in its table.
};

/// Finds out when each atom matters. While a probe is in the moment, a variable stands in for each atom.
class McdcProbe {
 public:
  explicit McdcProbe(Terms& terms) : terms_(terms) {}

  /// `atom` has what is known before the outcome is.
  Term stand_in(Atom atom);
  /// For an integer. `plain` is its value without stand-ins.
  Term stand_in_table(const Expr& expr, Term value, Term plain);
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
  std::map<std::pair<const Expr*, Term>, Term> errors_;  ///< By table and its plain value.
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
