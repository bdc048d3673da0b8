#include "interpret/search.hpp"

#include <set>

#include "support/task.hpp"

namespace orcheck::interpret {
namespace {

using Wanted = std::function<bool(const Value&)>;

constexpr int near_zero = 64;
constexpr int most_doublings = 64;
constexpr std::size_t most_combined = 32;

/// Visits `set` and every way to add to it from `members`, starting at `next`.
bool any_superset(Value& set, const std::vector<Value>& members, std::size_t next, const Wanted& wanted) {
  this_task::checkpoint();
  if (wanted(set)) return true;
  for (; next < members.size(); ++next) {
    set.parts.push_back(members[next]);
    if (any_superset(set, members, next + 1, wanted)) return true;
    set.parts.pop_back();
  }
  return false;
}

/// Visits every way to complete a record, or to make a list this long.
bool any_completion(const Type& type, Value& start, Int length, const Wanted& wanted,
                    const std::vector<Int>& landmarks) {
  if (std::ssize(start.parts) == length) return wanted(start);
  const auto goes_on = [&](const Value& part) {
    start.parts.push_back(part);
    const bool found = any_completion(type, start, length, wanted, landmarks);
    start.parts.pop_back();
    return found;
  };
  return any_value(type.parts[type.is_record() ? start.parts.size() : 0], goes_on, landmarks);
}

bool any_integer(const Type& type, const Wanted& wanted, std::vector<Int> points) {
  for (int position = 0; position < near_zero; ++position)
    points.insert(points.begin() + position, type.scalar_at(position));
  for (int exponent = 0; exponent < most_doublings; ++exponent)
    points.insert(points.end(), {Int::power_of_two(exponent), -Int::power_of_two(exponent)});
  return std::ranges::any_of(points, [&](Int point) { return type.range.contains(point) && wanted({point}); });
}

struct Constants {
  std::set<Int> all{0};
  std::set<Int> factors;
  std::set<int> definitions;  ///< Those that have been gone through.
};

void add_constants(const Model& model, const Expr& expr, Constants& found) {
  if (expr.op == Expr::Op::constant && expr.value.is_finite()) found.all.insert(expr.value);
  if (expr.op == Expr::Op::call && found.definitions.insert(expr.index).second)
    add_constants(model, model.definitions[expr.index].body, found);
  for_each_child(expr, [&](const Expr& child) {
    if (expr.op == Expr::Op::multiply && child.op == Expr::Op::constant && child.value != 0)
      found.factors.insert(child.value < 0 ? -child.value : child.value);
    add_constants(model, child, found);
  });
}

void add_scalars(const std::vector<Value>& values, std::set<Int>& found) {
  for (const Value& value : values) {
    if (value.scalar.is_finite()) found.insert(value.scalar);
    add_scalars(value.parts, found);
  }
}

}  // namespace

bool any_value(const Type& type, const Wanted& wanted, const std::vector<Int>& landmarks) {
  Value start;
  bool found = false;
  if (type.is_set()) {
    found = any_superset(start, set_value(type.element().values()).parts, 0, wanted);
  } else if (type.is_record()) {
    found = any_completion(type, start, std::ssize(type.parts), wanted, landmarks);
  } else if (type.is_list()) {
    for (Int length = type.range.lo; length <= type.range.hi && !found; length += 1)
      found = any_completion(type, start, length, wanted, landmarks);
  } else if (type.is_unbounded()) {
    found = any_integer(type, wanted, landmarks);
  } else {
    for (Int position = 0, count = type.value_count(); position < count; position += 1) {
      this_task::checkpoint();
      if (wanted(type.value_at(position))) return true;
    }
    return false;
  }
  return found || (type.optional && wanted({none_value}));
}

std::vector<Int> landmarks(const View& view, const Frame& frame, const Expr& condition) {
  Constants constants;
  add_constants(view.model, condition, constants);
  std::set<Int>& found = constants.all;
  add_scalars(frame, found);
  add_scalars(view.cells, found);
  std::set<Int> points;
  const auto add_around = [&](Int point) { points.insert({point - 1, point, point + 1}); };
  for (const Int point : found) {
    for (const Int other : found.size() <= most_combined ? found : std::set<Int>{0}) {
      for (const Int sum : {point + other, point - other}) {
        add_around(sum);
        for (const Int factor : constants.factors) add_around(sum / factor);
      }
    }
  }
  return {points.begin(), points.end()};
}

}  // namespace orcheck::interpret
