#include "interpret/comparison.hpp"

#include <re2/re2.h>
#include <algorithm>
#include <map>

#include "support/errors.hpp"

namespace orcheck::interpret {
namespace {

std::string regex_for_glob(std::string_view glob) {
  std::string regex = "(?s)^";
  while (!glob.empty()) {
    const std::size_t length =
        glob.starts_with("**") ? 2 : std::max<std::size_t>(1, std::min(glob.find_first_of("*?"), glob.size()));
    const std::string part(std::exchange(glob, glob.substr(length)).substr(0, length));
    regex += part == "**" ? ".*" : part == "*" ? "[^/]*" : part == "?" ? "[^/]" : RE2::QuoteMeta(part);
  }
  return regex + "$";
}

const RE2& compiled(Compare compare, const Text& pattern) {
  thread_local std::map<std::pair<Compare, Text>, RE2> known;
  const std::pair key(compare, pattern);
  if (const auto found = known.find(key); found != known.end()) return found->second;
  return known.try_emplace(key, compare == Compare::like ? regex_for_glob(pattern.view()) : pattern.str(), RE2::Quiet)
      .first->second;
}

bool is_at_most(const Value& low, const Value& high, const Type& type, const Order& order) {
  if (type.is_set()) return std::ranges::includes(high.parts, low.parts);
  return order.empty() ? low.scalar <= high.scalar
                       : std::ranges::find(order, low.scalar) <= std::ranges::find(order, high.scalar);
}

}  // namespace

bool compare_values(Compare compare, const Value& left, const Value& right, const Type& right_type,
                    const Order& order) {
  if (left.is_none() && (is_ordering(compare) || is_pattern_test(compare))) return false;
  switch (compare) {
    case Compare::equal: return left == right;
    case Compare::not_equal: return left != right;
    case Compare::less: return !is_at_most(right, left, right_type, order);
    case Compare::greater: return !is_at_most(left, right, right_type, order);
    case Compare::less_equal: return is_at_most(left, right, right_type, order);
    case Compare::greater_equal: return is_at_most(right, left, right_type, order);
    case Compare::in:
    case Compare::not_in: break;
    case Compare::matches:
    case Compare::like: {
      const RE2& regex = compiled(compare, right.text);
      ORCHECK_ASSERT(regex.ok());
      return RE2::PartialMatch(left.text.view(), regex);
    }
  }
  const bool is_member =
      right_type.is_set() ? std::ranges::binary_search(right.parts, left) : std::ranges::count(right.parts, left) > 0;
  return is_member == (compare == Compare::in);
}

std::string regex_error(std::string_view pattern) { return compiled(Compare::matches, Text(pattern)).error(); }

}  // namespace orcheck::interpret
