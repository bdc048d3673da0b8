#include "support/integer.hpp"

#include <doctest/doctest.h>

#include "support/interval.hpp"

namespace orcheck {

TEST_CASE("integers do not wrap") {
  const Int big = Int::parse("4611686018427387904").value();
  CHECK((big * big * big).str() == "98079714615416886934934209737619787751599303819750539264");
  CHECK(big - 1 + 1 == big);
  CHECK((big - 1).is_small());
  CHECK(big * 3 / big == 3);
  CHECK((Int(INT64_MIN) - 1).str() == "-9223372036854775809");
  CHECK(-big < 0);
  CHECK(big < big + 1);
  CHECK(big.bit_width() == 63);
  CHECK((-big).bit(62));
  CHECK_FALSE((-big).bit(61));
}

TEST_CASE("division rounds down and the remainder is never negative") {
  CHECK(Int(-7) / 2 == -4);
  CHECK(Int(-7) % 2 == 1);
  CHECK((-Int::power_of_two(80) - 1) / Int::power_of_two(80) == -2);
}

TEST_CASE("only decimal digits are parsed") {
  CHECK(Int::parse("-012") == Int(-12));
  for (const char* text : {"", "-", "1e3", "+1", "0x1"}) CHECK_FALSE(Int::parse(text).has_value());
}

TEST_CASE("intervals may be unbounded") {
  const Interval counts{0, Int::infinity()};
  CHECK(counts * Interval{-2, -1} == Interval{-Int::infinity(), 0});
  CHECK(counts - counts == Interval::everything());
  CHECK(counts % 3 == Interval{0, 2});
  CHECK(Int::power_of_two(200) < Int::infinity());
}

}  // namespace orcheck
