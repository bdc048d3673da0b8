#pragma once

#include <compare>
#include <optional>
#include <string_view>

#include "support/integer.hpp"

// Numbers as a log writes them, without binary rounding.

namespace orcheck::monitor {

/// `digits` times ten to the `exponent`.
struct Decimal {
  Int digits;
  int exponent = 0;

  /// None if it has a fraction.
  std::optional<Int> whole() const;
};

std::strong_ordering compare(const Decimal& a, const Decimal& b);

/// Such as `-12.50` or `1e3`.
bool is_decimal(std::string_view text);
/// None also for a number of hundreds of digits.
std::optional<Decimal> parse_decimal(std::string_view text);
/// Allows a currency sign, and commas between thousands: `-$1,234.50`.
std::optional<Decimal> parse_amount(std::string_view text);

}  // namespace orcheck::monitor
