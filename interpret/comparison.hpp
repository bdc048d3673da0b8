#pragma once

#include "model/expression.hpp"

namespace orcheck::interpret {

/// `right_type` is the static type of the right side. An ordering or a pattern is false of `none`.
bool compare_values(Compare compare, const Value& left, const Value& right, const Type& right_type,
                    const Order& order = {});
/// `field` is the whole of the field that the test is about.
inline bool passes(const Test& test, const Value& field, const Value& operand) {
  return compare_values(test.compare, part_at(field, test.path), operand, test.operand.type, test.order);
}
/// What RE2 has against a pattern of `matches`, or nothing.
std::string regex_error(std::string_view pattern);

}  // namespace orcheck::interpret
