#include "model/type.hpp"

#include <algorithm>
#include "support/errors.hpp"

namespace orcheck::inline model {

std::strong_ordering operator<=>(const Value& a, const Value& b) {
  if (a.scalar != b.scalar) return a.scalar <=> b.scalar;
  return std::lexicographical_compare_three_way(a.parts.begin(), a.parts.end(), b.parts.begin(), b.parts.end());
}

Value set_value(std::vector<Value> members) {
  std::ranges::sort(members);
  members.erase(std::unique(members.begin(), members.end()), members.end());
  return {.parts = std::move(members)};
}

Int Type::scalar_count() const {
  ORCHECK_ASSERT(is_scalar());
  return kind == Kind::symbol ? Int(std::ssize(symbols)) : range.size();
}

bool Type::has_scalar(Int value) const {
  ORCHECK_ASSERT(is_scalar());
  return kind == Kind::symbol ? std::ranges::find(symbols, value) != symbols.end() : range.contains(value);
}

Int Type::scalar_at(Int position) const {
  ORCHECK_ASSERT(is_scalar());
  if (kind == Kind::symbol) return symbols[position.small()];
  if (kind == Kind::id) return position > range.hi ? none_value : position;
  return range.lo + position;
}

Int Type::position_of(Int value) const {
  ORCHECK_ASSERT(is_scalar());
  if (kind == Kind::symbol) return std::ranges::find(symbols, value) - symbols.begin();
  if (kind == Kind::id) return value == none_value ? range.hi + 1 : value;
  return value - range.lo;
}

std::vector<Int> Type::scalars() const {
  ORCHECK_ASSERT(!is_open());
  std::vector<Int> all;
  for (Int position = 0, count = scalar_count(); position < count; position += 1) all.push_back(scalar_at(position));
  return all;
}

const Type& Type::element() const {
  ORCHECK_ASSERT(is_set());
  return parts.front();
}

bool Type::contains(const Value& value) const {
  if (is_scalar()) return value.parts.empty() && has_scalar(value.scalar);
  return value.scalar == 0 && std::ranges::adjacent_find(value.parts, std::greater_equal{}) == value.parts.end() &&
         std::ranges::all_of(value.parts, [this](const Value& member) { return element().contains(member); });
}

Int Type::value_count() const {
  if (is_scalar()) return scalar_count();
  const Int members = element().value_count();
  return members > 64 ? Int::infinity() : Int::power_of_two(static_cast<int>(members.small()));
}

Value Type::value_at(Int position) const {
  if (is_scalar()) return {scalar_at(position)};
  std::vector<Value> members;
  for (int member = 0; member < position.bit_width(); ++member) {
    if (position.bit(member)) members.push_back(element().value_at(member));
  }
  return set_value(std::move(members));
}

std::vector<Value> Type::values() const {
  ORCHECK_ASSERT(!is_open());
  std::vector<Value> all;
  for (Int position = 0, count = value_count(); position < count; position += 1) all.push_back(value_at(position));
  return all;
}

Type integer_type(Interval range) { return {.kind = Type::Kind::integer, .range = range}; }

Type set_of(Type element) {
  std::string name = element.name.empty() ? "" : "set[" + element.name + "]";
  return {.kind = Type::Kind::set, .parts = {std::move(element)}, .name = std::move(name)};
}

Type sampled(Type type, int ids) {
  if (type.is_open()) type.range.hi = ids - 1;
  for (Type& part : type.parts) part = sampled(std::move(part), ids);
  return type;
}

bool have_same_shape(const Type& a, const Type& b) {
  return a.kind == b.kind && a.id_type == b.id_type && std::ranges::equal(a.parts, b.parts, have_same_shape);
}

void for_each_scalar(const Type& type, const Value& value, const std::function<void(const Type&, Int)>& visit) {
  if (type.is_scalar()) return visit(type, value.scalar);
  for (const Value& member : value.parts) for_each_scalar(type.element(), member, visit);
}

}  // namespace orcheck::inline model
