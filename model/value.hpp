#pragma once

#include <compare>
#include <span>
#include <vector>

#include "support/integer.hpp"
#include "support/text.hpp"

namespace orcheck::inline model {

/// The `scalar` of `none`, in any type.
constexpr Int none_value = Int::negative_infinity();

/// The static type says how to read a value. What is not in use is zero or empty.
struct Value {
  /// A Boolean is 0 or 1, a symbol is its index in `Model::symbols`, and an id counts from 0.
  Int scalar;
  /// The fields of a record, the elements of a list, or the members of a set, ascending and without repeats.
  std::vector<Value> parts;
  Text text;

  bool is_none() const { return scalar == none_value; }

  friend bool operator==(const Value& a, const Value& b) {
    return a.scalar == b.scalar && a.parts == b.parts && a.text == b.text;
  }
  friend std::strong_ordering operator<=>(const Value& a, const Value& b);
};

/// The members may come in any order, and repeat.
Value set_value(std::vector<Value> members);
inline Value string_value(std::string_view text) { return {.text = Text(text)}; }

/// Fields of records, by their positions, outermost first.
using FieldPath = std::vector<int>;

/// A path through a record that is `none` gives `none`.
const Value& part_at(const Value& whole, std::span<const int> path);
/// Null for a path through `none`.
Value* place_at(Value& whole, std::span<const int> path);

}  // namespace orcheck::inline model
