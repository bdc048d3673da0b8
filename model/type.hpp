#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "model/value.hpp"
#include "support/interval.hpp"

namespace orcheck::inline model {

struct Record;
struct Strings;

/// Maps are not values: see `Variable`. `none` is a symbol type that lists only `none_value`, and `{}` and `[]` have
/// elements of a symbol type that lists nothing.
struct Type {
  enum class Kind { boolean, integer, symbol, id, set, record, list, string };

  Kind kind = Kind::boolean;
  /// Of a Boolean, 0..1. Of an id, 0..n-1, without an end if its type has no size. Of a list, its length. Of a string,
  /// its number within its class, as for an id.
  Interval range{0, 1};
  std::vector<Int> symbols;  ///< Of a symbol type, its values in order; `none_value` may be among them.
  int id_type = -1;          ///< Index in `Model::id_types`.
  std::vector<Type> parts;   ///< The type of the elements of a set or a list, or those of a record's fields.
  std::string name;          ///< As declared, for messages. Empty for the type of a computed value.
  bool optional = false;     ///< A symbol type lists `none` instead.
  bool is_time = false;      ///< An integer that is shown as a duration.
  std::shared_ptr<const Record> record;
  /// Those that the functions below go through. The type contains every string all the same.
  std::shared_ptr<const Strings> strings;

  /// Whether `Value::scalar` is all of a value.
  bool is_scalar() const { return kind <= Kind::id; }
  bool is_id() const { return kind == Kind::id; }
  bool is_set() const { return kind == Kind::set; }
  bool is_list() const { return kind == Kind::list; }
  bool is_record() const { return kind == Kind::record; }
  bool is_string() const { return kind == Kind::string; }
  bool is_collection() const { return is_set() || is_list(); }
  bool is_nominal() const { return kind == Kind::symbol || kind == Kind::id; }
  bool is_unbounded() const { return kind == Kind::integer && !range.is_finite(); }
  /// An id type that has no size, or the strings of a model that is no instance. Its values cannot be gone through.
  bool is_open() const { return (kind == Kind::id || kind == Kind::string) && !range.is_finite(); }
  /// Whether it, or a part at any depth, is of that sort.
  bool holds(bool (Type::*is_of_sort)() const) const;
  bool has_none() const;
  const Type& element() const;

  bool contains(const Value& value) const;
  /// Infinite where it is beyond counting through.
  Int value_count() const;
  /// In the order of the type: ids by number, strings by their bytes, records by their fields, and `none` last. Short
  /// lists come first, a set goes by the binary number that its members spell, and all integers go outwards from 0.
  Value value_at(Int position) const;
  std::vector<Value> values() const;
  /// Of a key of a map.
  Int value_position(const Value& key) const;
  /// Of two members of a set.
  bool precedes(const Value& a, const Value& b) const;

  /// These are for a scalar type alone.
  bool has_scalar(Int value) const;
  Int scalar_count() const;
  Int scalar_at(Int position) const;
  Int position_of(Int value) const;
  std::vector<Int> scalars() const;
};

struct Record {
  std::string name;
  std::vector<std::string> fields;
  std::vector<Type> declared;  ///< A record that an expression builds may have fields outside these.
};

Type integer_type(Interval range);
Type time_type(Interval range = Interval::everything());
Type set_of(Type element);
Type list_of(Type element, Interval length);
Type with_none(Type type);
Type without_none(Type type);
/// Optional if a record on the way is.
Type part_type(const Type& whole, std::span<const int> path);

/// With this many ids in the place of an open type. By default that is one, which stands for them all.
Type sampled(Type type, int ids = 1);
/// Whether their values are of the same sort, whatever their ranges.
bool have_same_shape(const Type& a, const Type& b);
/// Visits each scalar in the value but `none`, with its type.
void for_each_scalar(const Type& type, const Value& value, const std::function<void(const Type&, Int)>& visit);
/// The most strings that one value holds.
Int strings_in(const Type& type);

}  // namespace orcheck::inline model
