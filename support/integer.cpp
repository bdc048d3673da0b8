#include "support/integer.hpp"

#include <algorithm>
#include <bit>
#include <boost/multiprecision/cpp_int.hpp>
#include <map>
#include <mutex>
#include <vector>

#include "support/errors.hpp"
#include "support/letters.hpp"

namespace orcheck::inline support {

using Large = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

/// The table of interned values. Their words lie above the one for infinity.
struct LargeIntegers {
  std::mutex mutex;
  std::vector<Large> values;
  std::map<Large, std::int64_t> words;

  static LargeIntegers& table() {
    static LargeIntegers instance;
    return instance;
  }

  static Int from_word(std::int64_t word) {
    Int result;
    result.word_ = word;
    return result;
  }

  static Int pack(const Large& value) {
    if (abs(value) < Int::inline_limit) return from_word(value.convert_to<std::int64_t>());
    LargeIntegers& known = table();
    const std::lock_guard lock(known.mutex);
    const auto [entry, added] = known.words.emplace(value, Int::inline_limit + 1 + std::ssize(known.values));
    if (added) known.values.push_back(value);
    return from_word(entry->second);
  }

  static Large unpack(Int value) {
    if (value.is_small()) return value.word_;
    if (!value.is_finite()) throw InternalFault("an infinite bound was used as a number");
    LargeIntegers& known = table();
    const std::lock_guard lock(known.mutex);
    return known.values[value.word_ - Int::inline_limit - 1];
  }
};

Int Int::infinity() { return LargeIntegers::from_word(plus_infinity); }

std::optional<Int> Int::parse(std::string_view text) {
  const bool negative = text.starts_with('-');
  text.remove_prefix(negative ? 1 : 0);
  if (text.empty() || !std::ranges::all_of(text, is_digit)) return std::nullopt;
  Large value = 0;
  for (const char digit : text) value = value * 10 + (digit - '0');
  return LargeIntegers::pack(negative ? -value : value);
}

Int Int::power_of_two(int exponent) { return LargeIntegers::pack(Large(1) << exponent); }

int Int::bit_width() const {
  if (is_small()) return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(word_)));
  return static_cast<int>(msb(LargeIntegers::unpack(*this))) + 1;
}

bool Int::bit(int index) const {
  if (is_small()) return ((word_ >> std::min(index, 63)) & 1) != 0;
  const Large value = LargeIntegers::unpack(*this);
  return value < 0 ? !bit_test(-value - 1, index) : bit_test(value, index);
}

std::string Int::str() const {
  if (is_small()) return std::to_string(word_);
  if (!is_finite()) return word_ > 0 ? "infinity" : "-infinity";
  return LargeIntegers::unpack(*this).str();
}

std::int64_t Int::intern(std::int64_t value) { return LargeIntegers::pack(value).word_; }

Int Int::add(Int a, Int b) {
  if (!a.is_finite() && !b.is_finite() && a != b) throw InternalFault("opposite infinities were added");
  if (!a.is_finite()) return a;
  if (!b.is_finite()) return b;
  return LargeIntegers::pack(LargeIntegers::unpack(a) + LargeIntegers::unpack(b));
}

Int Int::multiply(Int a, Int b) {
  if (a == 0 || b == 0) return 0;
  if (a.is_finite() && b.is_finite()) return LargeIntegers::pack(LargeIntegers::unpack(a) * LargeIntegers::unpack(b));
  return LargeIntegers::from_word((a < 0) == (b < 0) ? plus_infinity : minus_infinity);
}

Int operator/(Int a, Int divisor) {
  if (Int::both_small(a, divisor)) return a.word_ / divisor.word_ - (a.word_ % divisor.word_ < 0 ? 1 : 0);
  if (!a.is_finite()) return a;
  const Large top = LargeIntegers::unpack(a);
  const Large bottom = LargeIntegers::unpack(divisor);
  return LargeIntegers::pack(top / bottom - (top % bottom < 0 ? 1 : 0));
}

std::strong_ordering Int::compare(Int a, Int b) {
  if (a == b) return std::strong_ordering::equal;
  if (!a.is_finite()) return a.word_ <=> 0;
  if (!b.is_finite()) return 0 <=> b.word_;
  return LargeIntegers::unpack(a).compare(LargeIntegers::unpack(b)) <=> 0;
}

}  // namespace orcheck::inline support
