#include "model/type.hpp"

#include <algorithm>

#include "model/strings/strings.hpp"
#include "support/errors.hpp"

namespace orcheck::inline model {
namespace {

/// Before a model has its strings, the empty one stands for them.
Int string_count(const Type& type) { return type.strings ? std::ssize(type.strings->members) : 1; }

/// Takes the least significant digit off a number. An infinite base takes all of it.
Int take_digit(Int& number, Int base) {
  if (!base.is_finite()) return std::exchange(number, 0);
  return std::exchange(number, number / base) % base;
}

/// No one counts further, and the product of many fields would grow without use.
Int capped(Int count) { return count.is_finite() && count.bit_width() > 4096 ? Int::infinity() : count; }

Value list_at(const Type& type, Int position) {
  const Int base = type.element().value_count();
  Value list;
  for (Int of_length = 1; std::ssize(list.parts) < type.range.lo || position >= of_length;
       of_length = capped(of_length * base)) {
    if (std::ssize(list.parts) >= type.range.lo) position -= of_length;
    list.parts.emplace_back();
  }
  for (auto part = list.parts.rbegin(); part != list.parts.rend(); ++part)
    *part = type.element().value_at(take_digit(position, base));
  return list;
}

}  // namespace

bool Type::holds(bool (Type::*is_of_sort)() const) const {
  return (this->*is_of_sort)() || std::ranges::any_of(parts, [&](const Type& part) { return part.holds(is_of_sort); });
}

bool Type::has_none() const { return kind == Kind::symbol ? has_scalar(none_value) : optional; }

Int Type::scalar_count() const {
  ORCHECK_ASSERT(is_scalar());
  return kind == Kind::symbol ? Int(std::ssize(symbols)) : range.size() + (optional ? 1 : 0);
}

bool Type::has_scalar(Int value) const {
  ORCHECK_ASSERT(is_scalar());
  if (kind == Kind::symbol) return std::ranges::find(symbols, value) != symbols.end();
  return value == none_value ? optional : range.contains(value);
}

Int Type::scalar_at(Int position) const {
  ORCHECK_ASSERT(is_scalar());
  if (kind == Kind::symbol) return symbols[position.small()];
  if (position >= range.size()) return none_value;
  if (range.lo.is_finite()) return range.lo + position;
  if (range.hi.is_finite()) return range.hi - position;
  return position % 2 == 0 ? -(position / 2) : position / 2 + 1;
}

Int Type::position_of(Int value) const {
  ORCHECK_ASSERT(is_scalar());
  if (kind == Kind::symbol) return std::ranges::find(symbols, value) - symbols.begin();
  return value == none_value ? range.size() : value - range.lo;
}

std::vector<Int> Type::scalars() const {
  ORCHECK_ASSERT(scalar_count().is_finite());
  std::vector<Int> all;
  for (Int position = 0, count = scalar_count(); position < count; position += 1) all.push_back(scalar_at(position));
  return all;
}

const Type& Type::element() const {
  ORCHECK_ASSERT(is_collection());
  return parts.front();
}

bool Type::contains(const Value& value) const {
  if (value.is_none()) return has_none();
  if (is_string()) return value.scalar == 0 && value.parts.empty();
  if (value.text != Text()) return false;
  if (is_scalar()) return value.parts.empty() && has_scalar(value.scalar);
  if (value.scalar != 0) return false;
  if (is_record()) return std::ranges::equal(parts, value.parts, &Type::contains);
  return (is_list() ? range.contains(std::ssize(value.parts))
                    : std::ranges::adjacent_find(value.parts, std::greater_equal{}) == value.parts.end()) &&
         std::ranges::all_of(value.parts, [this](const Value& member) { return element().contains(member); });
}

Int Type::value_count() const {
  if (is_scalar()) return scalar_count();
  if (is_open()) return Int::infinity();
  Int count = is_string() ? string_count(*this) : is_list() ? 0 : 1;
  for (const Type& part : parts) {
    const Int each = part.value_count();
    if (is_set()) count = each > 64 ? Int::infinity() : Int::power_of_two(static_cast<int>(each.small()));
    if (is_record()) count = capped(count * each);
    for (Int length = 0, of_length = 1; is_list() && length <= range.hi;
         length += 1, of_length = capped(of_length * each))
      count += length >= range.lo ? of_length : 0;
  }
  return count + (optional ? 1 : 0);
}

Value Type::value_at(Int position) const {
  if (is_scalar()) return {scalar_at(position)};
  if (optional && position + 1 == value_count()) return {none_value};
  if (is_string()) return strings ? Value{.text = strings->members[position.small()].text} : Value{};
  if (is_list()) return list_at(*this, position);
  std::vector<Value> found(is_record() ? parts.size() : 0);
  for (std::size_t field = found.size(); field-- > 0;)
    found[field] = parts[field].value_at(take_digit(position, parts[field].value_count()));
  if (is_record()) return {.parts = std::move(found)};
  for (int member = 0; member < position.bit_width(); ++member) {
    if (position.bit(member)) found.push_back(element().value_at(member));
  }
  return set_value(std::move(found));
}

std::vector<Value> Type::values() const {
  ORCHECK_ASSERT(value_count().is_finite());
  std::vector<Value> all;
  for (Int position = 0, count = value_count(); position < count; position += 1) all.push_back(value_at(position));
  return all;
}

Int Type::value_position(const Value& key) const {
  if (is_scalar()) return position_of(key.scalar);
  if (key.is_none()) return value_count() - 1;
  if (is_string()) return strings ? &strings->member(key.text) - strings->members.data() : 0;
  Int position = 0;
  for (std::size_t field = 0; field < parts.size(); ++field)
    position = position * parts[field].value_count() + parts[field].value_position(key.parts[field]);
  return position;
}

bool Type::precedes(const Value& a, const Value& b) const {
  if (kind == Kind::symbol) return position_of(a.scalar) < position_of(b.scalar);
  if (a.is_none() || b.is_none()) return !a.is_none();
  if (!is_record()) return a < b;
  const auto field = std::ranges::mismatch(a.parts, b.parts).in1 - a.parts.begin();
  return field < std::ssize(parts) && parts[field].precedes(a.parts[field], b.parts[field]);
}

Type integer_type(Interval range) { return {.kind = Type::Kind::integer, .range = range}; }

Type time_type(Interval range) { return {.kind = Type::Kind::integer, .range = range, .is_time = true}; }

Type set_of(Type element) {
  std::string name = element.name.empty() ? "" : "set[" + element.name + "]";
  return {.kind = Type::Kind::set, .parts = {std::move(element)}, .name = std::move(name)};
}

Type list_of(Type element, Interval length) {
  return {.kind = Type::Kind::list, .range = length, .parts = {std::move(element)}};
}

Type with_none(Type type) {
  if (type.has_none()) return type;
  if (type.kind == Type::Kind::symbol) type.symbols.push_back(none_value);
  type.optional = type.kind != Type::Kind::symbol;
  type.name.clear();
  return type;
}

Type without_none(Type type) {
  if (!type.has_none()) return type;
  std::erase(type.symbols, none_value);
  type.optional = false;
  type.name.clear();
  return type;
}

Type part_type(const Type& whole, std::span<const int> path) {
  if (path.empty()) return whole;
  Type part = part_type(whole.parts[path.front()], path.subspan(1));
  return whole.optional ? with_none(std::move(part)) : part;
}

Type sampled(Type type, int ids) {
  if (type.is_open()) type.range.hi = ids - 1;
  for (Type& part : type.parts) part = sampled(std::move(part), ids);
  return type;
}

bool have_same_shape(const Type& a, const Type& b) {
  return a.kind == b.kind && a.id_type == b.id_type && (!a.is_record() || a.record->fields == b.record->fields) &&
         std::ranges::equal(a.parts, b.parts, have_same_shape);
}

void for_each_scalar(const Type& type, const Value& value, const std::function<void(const Type&, Int)>& visit) {
  if (type.is_scalar() && !value.is_none()) visit(type, value.scalar);
  for (std::size_t part = 0; part < value.parts.size(); ++part)
    for_each_scalar(type.parts[type.is_record() ? part : 0], value.parts[part], visit);
}

Int strings_in(const Type& type) {
  Int count = type.is_string() ? 1 : 0;
  for (const Type& part : type.parts) count += strings_in(part);
  return count * (type.is_set() ? Int::infinity() : type.is_list() ? type.range.hi : 1);
}

}  // namespace orcheck::inline model
