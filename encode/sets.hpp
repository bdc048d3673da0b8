#pragma once

#include "encode/generics.hpp"

namespace orcheck::encode {

Symbolic set_with(Terms& terms, const Symbolics& elements);
void insert(Terms& terms, Symbolic& set, const Symbolic& element, Term condition = true_term);
Term contains(Terms& terms, const Symbolic& set, const Symbolic& element);
Term includes(Terms& terms, const Symbolic& larger, const Symbolic& smaller);
Term for_all_members(Terms& terms, const Symbolic& set, const std::function<Term(const Symbolic&)>& holds);
Symbolic choose_set(Terms& terms, Term condition, const Symbolic& then, const Symbolic& otherwise);
Symbolic unite(Terms& terms, Symbolic left, const Symbolic& right);
/// The members of `left` that are in `right`, or that are not.
Symbolic filtered(Terms& terms, const Symbolic& left, const Symbolic& right, bool are_in);
Term size(Terms& terms, const Symbolic& set);

/// The possible members of a set of this type, in the order of that type.
Symbolics possible_members(Terms& terms, const Type& set);
/// A set with an entry for each value that its type allows, in the order of that type.
Symbolic set_of_all(Terms& terms, const Type& type, const std::function<Term(const Symbolic&)>& is_member);

/// One round of a binder or a `for`.
struct Element {
  Symbolic value;
  Term is_there = true_term;
  Indices generics;  ///< It is one round for each of the ids that these stand for.
};

/// Those of a list in its order, and those of a set without repeats, in any order.
std::vector<Element> elements_of(Terms& terms, const Symbolic& collection, const Type& element);
/// Puts those of a set in the order of their type, which is not open.
void sort_elements(Terms& terms, std::vector<Element>& elements, const Type& element);

}  // namespace orcheck::encode
