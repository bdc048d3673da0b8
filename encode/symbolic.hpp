#pragma once

#include <map>
#include <vector>

#include <functional>
#include "model/expression.hpp"
#include "solver/evaluator.hpp"
#include "solver/terms.hpp"

namespace orcheck::encode {

/// A value of the language as terms: a scalar, or a set of such values.
struct Symbolic {
  Term scalar = false_term;
  bool is_set = false;
  /// When each constant scalar is a member; a Boolean is 0 or 1 here.
  std::map<Int, Term> members;
  /// The other members, each with its condition. They may repeat. `Terms::member` stands for each id of an open type
  /// for which its condition holds.
  std::vector<std::pair<Symbolic, Term>> computed;

  static Symbolic of(Term term) { return {.scalar = term}; }
  static Symbolic empty_set() { return {.is_set = true}; }
  friend bool operator==(const Symbolic&, const Symbolic&) = default;
};

using Symbolics = std::vector<Symbolic>;

Symbolic constant(Terms& terms, const Type& type, const Value& value);
Value evaluate(Evaluator& evaluator, const Symbolic& symbolic);

std::vector<Term> terms_of(const Symbolics& stored);

/// With `image` of each of its terms.
Symbolic mapped(Symbolic value, const std::function<Term(Term)>& image);

Symbolic choose(Terms& terms, Term condition, const Symbolic& then, const Symbolic& otherwise);
Term compare(Terms& terms, Compare op, const Symbolic& left, const Symbolic& right);
Term all_equal(Terms& terms, const Symbolics& left, const Symbolics& right);

void insert(Terms& terms, Symbolic& set, const Symbolic& element, Term condition = true_term);
Term contains(Terms& terms, const Symbolic& set, const Symbolic& element);
Symbolic unite(Terms& terms, Symbolic left, const Symbolic& right);
Symbolic remove(Terms& terms, const Symbolic& left, const Symbolic& right);
Term size(Terms& terms, const Symbolic& set);

/// The values of a scalar type, with `generic` for all the ids of an open one.
Symbolics representatives(Terms& terms, const Type& type, const std::function<Term(int sort)>& generic);
/// Over the values of a scalar type, which may be open.
Term for_all_values(Terms& terms, const Type& type, const std::function<Term(const Symbolic&)>& holds);
Term total_over_values(Terms& terms, const Type& type, const std::function<Term(const Symbolic&)>& amount);
/// The generic ids on which the values depend.
std::vector<Term> generics_of(const Terms& terms, const Symbolics& values);

/// The possible members of a set of this type, in the order of that type.
Symbolics possible_members(Terms& terms, const Type& set);
/// A set with an entry for each value that its type allows, in the order of that type.
Symbolic set_of_all(Terms& terms, const Type& type, const std::function<Term(const Symbolic&)>& is_member);

/// Whether the value is one of the type's.
Term fits(Terms& terms, const Symbolic& value, const Type& type);
/// The value, where it fits, in the shape that a place of the type has: within its range, or with constant members.
Symbolic shaped(Terms& terms, const Symbolic& value, const Type& type);

}  // namespace orcheck::encode
