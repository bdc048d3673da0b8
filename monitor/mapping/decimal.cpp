#include "monitor/mapping/decimal.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <string>

#include "support/letters.hpp"

namespace orcheck::monitor {
namespace {

constexpr int most_digits = 400;

struct Spelling {
  bool negative = false;
  std::string_view whole;
  std::string_view fraction;
  bool negative_exponent = false;
  std::string_view exponent;
};

std::optional<Spelling> split(std::string_view text) {
  const auto skip = [&](char wanted) {
    const bool is_there = text.starts_with(wanted);
    if (is_there) text.remove_prefix(1);
    return is_there;
  };
  const auto take_digits = [&](std::string_view& digits) {
    digits = {text.begin(), std::ranges::find_if_not(text, is_digit)};
    text.remove_prefix(digits.size());
    return !digits.empty();
  };
  Spelling spelling{skip('-')};
  if (!take_digits(spelling.whole) || (skip('.') && !take_digits(spelling.fraction))) return std::nullopt;
  if (skip('e') || skip('E')) {
    spelling.negative_exponent = !skip('+') && skip('-');
    if (!take_digits(spelling.exponent)) return std::nullopt;
  }
  return text.empty() ? std::optional(spelling) : std::nullopt;
}

Int with_digits(Int number, std::string_view digits) {
  for (const char digit : digits) number = number * 10 + (digit - '0');
  return number;
}

Int scaled(Int number, int zeros) {
  for (; zeros > 0; --zeros) number = number * 10;
  return number;
}

}  // namespace

std::optional<Int> Decimal::whole() const {
  if (exponent >= 0) return scaled(digits, exponent);
  const Int unit = scaled(1, -exponent);
  return digits % unit == 0 ? std::optional(digits / unit) : std::nullopt;
}

std::strong_ordering compare(const Decimal& a, const Decimal& b) {
  return scaled(a.digits, a.exponent - b.exponent) <=> scaled(b.digits, b.exponent - a.exponent);
}

bool is_decimal(std::string_view text) { return split(text).has_value(); }

std::optional<Decimal> parse_decimal(std::string_view text) {
  const std::optional<Spelling> spelling = text.size() <= most_digits ? split(text) : std::nullopt;
  if (!spelling) return std::nullopt;
  const Int exponent = with_digits(0, spelling->exponent);
  if (exponent > most_digits) return std::nullopt;
  const Int digits = with_digits(with_digits(0, spelling->whole), spelling->fraction);
  const Int shift = (spelling->negative_exponent ? -exponent : exponent) - std::ssize(spelling->fraction);
  return Decimal{spelling->negative ? -digits : digits, static_cast<int>(shift.small())};
}

std::optional<Decimal> parse_amount(std::string_view text) {
  if (is_decimal(text)) return parse_decimal(text);
  // Only at thousands: in `12,50` the comma is a decimal point, and dropping it would give a wrong amount.
  static const RE2 amount(R"(\s*(-?)(?:\p{Sc} ?)?(-?(?:\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?)\s*)");
  std::string sign;
  std::string number;
  if (!RE2::FullMatch({text.data(), text.size()}, amount, &sign, &number)) return std::nullopt;
  std::erase(number, ',');
  return parse_decimal(sign + number);
}

}  // namespace orcheck::monitor
