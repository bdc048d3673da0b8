#pragma once

#include <string>
#include <vector>

#include "support/interval.hpp"

namespace orcheck::inline model {

/// Every scalar is an integer: a Boolean is 0 or 1, a symbol is its index in `Model::symbols`, and an id counts
/// from 0. The static type says which.
constexpr std::int64_t none_value = -1;

/// A scalar or a set of scalars. The part that is not in use is zero or empty.
struct Value {
  Int scalar;
  std::vector<Int> members;  ///< Ascending, without repeats.

  friend auto operator<=>(const Value&, const Value&) = default;
};

/// The type of a scalar or, with `is_set`, of a set of them. Maps are not values: see `Variable`.
/// `none` is a symbol type that lists only `none_value`, and `{}` is a set of a symbol type that lists nothing.
struct Type {
  enum class Kind { boolean, integer, symbol, id };

  Kind kind = Kind::boolean;
  bool is_set = false;
  /// Of a Boolean, 0..1. Of an id, 0..n-1, or from `none_value` if it is optional. Of a `count`, without an end.
  Interval range{0, 1};
  std::vector<Int> symbols;  ///< Of a symbol type, its values in order; `none_value` may be among them.
  int id_type = -1;          ///< Index in `Model::id_types`.
  std::string name;          ///< As declared, for messages. Empty for the type of a computed value.

  /// These speak of the scalars, also where the type is a set of them.
  Int scalar_count() const;
  bool has_scalar(Int value) const;
  /// In the order of the type: ids by number, and `none` last.
  Int scalar_at(Int position) const;
  Int position_of(Int value) const;
  std::vector<Int> scalars() const;

  bool contains(const Value& value) const;
  Type element() const;
};

}  // namespace orcheck::inline model
