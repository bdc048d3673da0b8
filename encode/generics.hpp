// Values that stand for all that differ from them only in their ids of open types.
#pragma once

#include "encode/symbolic.hpp"

namespace orcheck::encode {

/// The generic ids of which a value is a function. There are none without open types.
using Indices = std::vector<Term>;
/// Gives the generic id for the `position`th id of an open type in a value.
using GenericSource = std::function<Term(int sort, int position)>;

/// A value of `sampled(type)`, with a generic id for each id of an open type in it.
Symbolic representative(Terms& terms, const Type& type, const Value& value, const GenericSource& generic);
Symbolics representatives(Terms& terms, const Type& type, const GenericSource& generic);
/// The generic ids in the place of those of a representative, members too.
Indices ids_in(const Terms& terms, const Symbolic& representative);

/// What a representative's generic ids must be for it to stand for a value.
struct Unifier {
  Indices generics;
  std::vector<Term> ids;
  Term holds = false_term;  ///< Whether it then is that value.

  Term operator()(Terms& terms, Term term) const;
  Symbolic operator()(Terms& terms, const Symbolic& value) const;
};

Unifier unify(Terms& terms, const Symbolic& representative, const Symbolic& value);

/// Over the values of a type that can be a key, which may be open.
Term for_all_values(Terms& terms, const Type& type, const std::function<Term(const Symbolic&)>& holds);
Term total_over_values(Terms& terms, const Type& type, const std::function<Term(const Symbolic&)>& amount);
Term total_over(Terms& terms, const Indices& generics, Term amount);
/// The generic ids on which the values depend.
Indices generics_of(const Terms& terms, const Symbolics& values);

}  // namespace orcheck::encode
