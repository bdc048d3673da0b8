// Records, lists, strings and orders as terms.
#pragma once

#include "encode/symbolic.hpp"

namespace orcheck::encode {

/// A path through a record that is `none` gives `none`.
Symbolic part_at(Terms& terms, const Symbolic& whole, std::span<const int> path);
/// The field itself, whether or not the records on the way are there.
Symbolic& place_at(Symbolic& whole, std::span<const int> path);

Symbolic list_with(Terms& terms, Symbolics elements);
Symbolic concatenated(Terms& terms, const Symbolic& left, const Symbolic& right);
Symbolic without_first(Terms& terms, const Symbolic& list);

/// Whether a string is the only one of its class.
Term is_single(Terms& terms, const Symbolic& string);
/// `for_rest` says whether a string of the rest fits, for a `Terms::member` as its number.
Term fits_pattern(Terms& terms, const Symbolic& string, int pattern, Term for_rest);

/// The symbol itself, if there is no order.
Term rank_in(Terms& terms, const Order& order, Term symbol);
/// `Type::value_position`, for a type that is not open.
Term position_in(Terms& terms, const Type& type, const Symbolic& value);

}  // namespace orcheck::encode
