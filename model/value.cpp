#include "model/value.hpp"

#include <algorithm>

namespace orcheck::inline model {

std::strong_ordering operator<=>(const Value& a, const Value& b) {
  if (a.scalar != b.scalar) return a.scalar <=> b.scalar;
  if (a.text != b.text) return a.text <=> b.text;
  return std::lexicographical_compare_three_way(a.parts.begin(), a.parts.end(), b.parts.begin(), b.parts.end());
}

Value set_value(std::vector<Value> members) {
  std::ranges::sort(members);
  members.erase(std::unique(members.begin(), members.end()), members.end());
  return {.parts = std::move(members)};
}

const Value& part_at(const Value& whole, std::span<const int> path) {
  return path.empty() || whole.is_none() ? whole : part_at(whole.parts[path.front()], path.subspan(1));
}

Value* place_at(Value& whole, std::span<const int> path) {
  if (path.empty()) return &whole;
  return whole.is_none() ? nullptr : place_at(whole.parts[path.front()], path.subspan(1));
}

}  // namespace orcheck::inline model
