#include "model/type.hpp"

#include <algorithm>

namespace orcheck::inline model {

Int Type::scalar_count() const { return kind == Kind::symbol ? Int(std::ssize(symbols)) : range.size(); }

bool Type::has_scalar(Int value) const {
  return kind == Kind::symbol ? std::ranges::find(symbols, value) != symbols.end() : range.contains(value);
}

Int Type::scalar_at(Int position) const {
  if (kind == Kind::symbol) return symbols[position.small()];
  if (kind == Kind::id) return position > range.hi ? none_value : position;
  return range.lo + position;
}

Int Type::position_of(Int value) const {
  if (kind == Kind::symbol) return std::ranges::find(symbols, value) - symbols.begin();
  if (kind == Kind::id) return value == none_value ? range.hi + 1 : value;
  return value - range.lo;
}

std::vector<Int> Type::scalars() const {
  std::vector<Int> all;
  for (Int position = 0, count = scalar_count(); position < count; position += 1) all.push_back(scalar_at(position));
  return all;
}

bool Type::contains(const Value& value) const {
  if (!is_set) return has_scalar(value.scalar);
  return std::ranges::all_of(value.members, [this](Int member) { return has_scalar(member); });
}

Type Type::element() const {
  Type scalar = *this;
  scalar.is_set = false;
  return scalar;
}

}  // namespace orcheck::inline model
