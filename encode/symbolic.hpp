#pragma once

#include <map>
#include <vector>

#include "model/expression.hpp"
#include "solver/evaluator.hpp"
#include "solver/terms.hpp"

namespace orcheck::encode {

/// A value of the language as terms: a scalar, or a set.
struct Symbolic {
  Term scalar = false_term;
  bool is_set = false;
  /// When each constant is a member; a Boolean is 0 or 1 here.
  std::map<Int, Term> members;
  /// Members that are not constants, each with its condition. They may repeat other members.
  std::vector<std::pair<Term, Term>> computed;

  static Symbolic of(Term term) { return {.scalar = term}; }
  static Symbolic empty_set() { return {.is_set = true}; }
  friend bool operator==(const Symbolic&, const Symbolic&) = default;
};

using Symbolics = std::vector<Symbolic>;

Symbolic constant(Terms& terms, const Type& type, const Value& value);
Symbolic constant(Terms& terms, const Type& type, Int scalar);
Value evaluate(Evaluator& evaluator, const Symbolic& symbolic);

std::vector<Term> terms_of(const Symbolics& stored);

Symbolic choose(Terms& terms, Term condition, const Symbolic& then, const Symbolic& otherwise);
Term compare(Terms& terms, Compare op, const Symbolic& left, const Symbolic& right);
Term all_equal(Terms& terms, const Symbolics& left, const Symbolics& right);

void insert(Terms& terms, Symbolic& set, Term element, Term condition = true_term);
Term contains(Terms& terms, const Symbolic& set, Term element);
Symbolic unite(Terms& terms, Symbolic left, const Symbolic& right);
Symbolic remove(Terms& terms, const Symbolic& left, const Symbolic& right);
Term size(Terms& terms, const Symbolic& set);

/// Whether the value is one of the type's.
Term fits(Terms& terms, const Symbolic& value, const Type& type);
/// The value, where it fits, in the shape that a place of the type has: within its range, or with constant members.
Symbolic shaped(Terms& terms, const Symbolic& value, const Type& type);

}  // namespace orcheck::encode
