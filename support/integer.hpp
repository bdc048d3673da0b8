#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace orcheck::inline support {

/// A mathematical integer, or an infinity for use as a bound. It never wraps.
/// Small values are held inline and large ones are interned, so copying and equality cost one word.
class Int {
 public:
  constexpr Int() = default;
  Int(std::int64_t value) : word_(fits_inline(value) ? value : intern(value)) {}  // NOLINT(*-explicit-*)

  static Int infinity();
  static constexpr Int negative_infinity() {
    Int value;
    value.word_ = minus_infinity;
    return value;
  }
  /// Decimal digits with an optional leading minus.
  static std::optional<Int> parse(std::string_view text);
  static Int power_of_two(int exponent);

  bool is_small() const { return fits_inline(word_); }
  bool is_finite() const { return word_ != plus_infinity && word_ != minus_infinity; }
  /// Requires `is_small()`.
  std::int64_t small() const { return word_; }
  /// The number of binary digits of a finite value that is not negative; 0 for 0.
  int bit_width() const;
  /// A binary digit of a finite value, in two's complement.
  bool bit(int index) const;
  std::string str() const;
  std::size_t hash() const { return static_cast<std::size_t>(word_); }

  friend Int operator+(Int a, Int b) { return both_small(a, b) ? Int(a.word_ + b.word_) : add(a, b); }
  friend Int operator-(Int a, Int b) { return both_small(a, b) ? Int(a.word_ - b.word_) : add(a, -b); }
  friend Int operator-(Int a) { return a * -1; }
  /// Zero times an infinity is zero, as interval arithmetic needs.
  friend Int operator*(Int a, Int b) {
    std::int64_t product = 0;
    return both_small(a, b) && !__builtin_mul_overflow(a.word_, b.word_, &product) ? Int(product) : multiply(a, b);
  }
  /// Rounds down. The divisor is positive and finite.
  friend Int operator/(Int a, Int divisor);
  /// Never negative. Both sides are finite, and the divisor is positive.
  friend Int operator%(Int a, Int divisor) { return a - a / divisor * divisor; }
  Int& operator+=(Int other) { return *this = *this + other; }
  Int& operator-=(Int other) { return *this = *this - other; }

  friend bool operator==(Int a, Int b) = default;
  friend std::strong_ordering operator<=>(Int a, Int b) {
    return both_small(a, b) ? a.word_ <=> b.word_ : compare(a, b);
  }

 private:
  friend struct LargeIntegers;
  static constexpr std::int64_t inline_limit = std::int64_t{1} << 62;
  static constexpr std::int64_t plus_infinity = inline_limit;
  static constexpr std::int64_t minus_infinity = -inline_limit;

  static bool fits_inline(std::int64_t value) { return -inline_limit < value && value < inline_limit; }
  static bool both_small(Int a, Int b) { return a.is_small() && b.is_small(); }
  static std::int64_t intern(std::int64_t value);
  static Int add(Int a, Int b);
  static Int multiply(Int a, Int b);
  static std::strong_ordering compare(Int a, Int b);

  std::int64_t word_ = 0;
};

}  // namespace orcheck::inline support
