#pragma once

#include <functional>

#include "interpret/evaluate.hpp"

namespace orcheck::interpret {

/// Visits the values of a type until `wanted` says yes, and gives whether it did. For a string it tries those of the
/// instance. For an integer without bounds it tries those near 0, the powers of two, and the `landmarks`.
bool any_value(const Type& type, const std::function<bool(const Value&)>& wanted,
               const std::vector<Int>& landmarks = {});

/// The integers near which a condition is likely to change its truth: its constants, those in the state and the frame,
/// their sums and differences, and those divided by each constant factor in it.
std::vector<Int> landmarks(const View& view, const Frame& frame, const Expr& condition);

}  // namespace orcheck::interpret
