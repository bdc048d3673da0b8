#pragma once

#include <string>
#include <vector>

#include <functional>
#include "support/interval.hpp"

namespace orcheck::inline model {

/// Every scalar is an integer: a Boolean is 0 or 1, a symbol is its index in `Model::symbols`, and an id counts
/// from 0. The static type says which.
constexpr std::int64_t none_value = -1;

/// A scalar, or a value that is made of others. What is not in use is zero or empty.
struct Value {
  Int scalar;
  std::vector<Value> parts;  ///< Of a set: its members, ascending and without repeats.

  friend bool operator==(const Value& a, const Value& b) { return a.scalar == b.scalar && a.parts == b.parts; }
  friend std::strong_ordering operator<=>(const Value& a, const Value& b);
};

/// The members may come in any order, and repeat.
Value set_value(std::vector<Value> members);

/// Maps are not values: see `Variable`. `none` is a symbol type that lists only `none_value`, and `{}` is a set of a
/// symbol type that lists nothing.
struct Type {
  enum class Kind { boolean, integer, symbol, id, set };

  Kind kind = Kind::boolean;
  /// Of a Boolean, 0..1. Of an id, 0..n-1, or from `none_value` if it is optional. Of a `count`, and of an id type
  /// that has no size, without an end.
  Interval range{0, 1};
  std::vector<Int> symbols;  ///< Of a symbol type, its values in order; `none_value` may be among them.
  int id_type = -1;          ///< Index in `Model::id_types`.
  std::vector<Type> parts;   ///< Of a set: the type of its members.
  std::string name;          ///< As declared, for messages. Empty for the type of a computed value.

  bool is_scalar() const { return parts.empty(); }
  bool is_set() const { return kind == Kind::set; }
  /// An id type that has no size. Its values cannot be gone through.
  bool is_open() const { return kind == Kind::id && !range.is_finite(); }
  const Type& element() const;

  bool contains(const Value& value) const;
  /// Infinite where it is beyond counting through.
  Int value_count() const;
  /// In the order of the type: ids by number, `none` last, and a set as the binary number that its members spell.
  Value value_at(Int position) const;
  std::vector<Value> values() const;

  /// The same for a scalar type alone.
  bool has_scalar(Int value) const;
  Int scalar_count() const;
  Int scalar_at(Int position) const;
  Int position_of(Int value) const;
  std::vector<Int> scalars() const;
};

Type integer_type(Interval range);
Type set_of(Type element);
/// With this many ids in the place of an open type. By default that is one, which stands for them all.
Type sampled(Type type, int ids = 1);
/// Whether their values are of the same sort, whatever their ranges.
bool have_same_shape(const Type& a, const Type& b);

/// Visits each scalar in the value, with its type.
void for_each_scalar(const Type& type, const Value& value, const std::function<void(const Type&, Int)>& visit);

}  // namespace orcheck::inline model
