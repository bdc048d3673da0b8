#include "verify/diff/diff.hpp"

#include <doctest/doctest.h>

#include "frontend/load.hpp"

namespace orcheck {
namespace {

using enum verify::SetRelation;

verify::DiffReport diff_of(const std::string& before, const std::string& after) {
  const Model new_model = frontend::load_text("new.orch", after);
  Cancellation cancellation(60, 2);
  return verify::diff(frontend::load_text("old.orch", before, {.numbered_like = &new_model}), new_model, {},
                      cancellation);
}

}  // namespace

TEST_CASE("the order of symbols, fields and declarations makes no difference") {
  const verify::DiffReport report = diff_of(
      R"(type A = id[2]  type B = id[3]  enum Mode { on, off }
         world { var m: map[Mode, bool] = false  event Set(mode: Mode) { m[mode] = true } }
         service s { write Go(a: A, b: B, mode: Mode) }
         spec { policy Go { provided ok: m[on] and mode == off and not seen(Go(b))  allow not m[off] } } safeguard ideal)",
      R"(type B = id[3]  type A = id[2]  enum Mode { off, on }
         service s { write Go(mode: Mode, b: B, a: A) }
         world { var m: map[Mode, bool] = false  event Set(mode: Mode) { m[mode] = true } }
         spec { policy Go { provided ok: m[on] and mode == off and not seen(Go(b))  allow not m[off] } } safeguard ideal)");
  REQUIRE(report.sets.size() == 3);
  for (const verify::SetDifference& set : report.sets) {
    CHECK(set.relation == equivalent);
    CHECK(set.certainty == verify::Verdict::proved);
  }
}

TEST_CASE("a new write is looser, and a new read is not") {
  CHECK(diff_of("service s { write Go() }", "service s { write Go()  write Wipe() }").sets.at(0).relation == looser);
  CHECK(diff_of("service s { write Go()  write Wipe() }", "service s { write Go() }").sets.at(2).relation == stricter);
  CHECK(diff_of("service s { write Go() }", "service s { write Go()  read Look() }").sets.at(0).relation == equivalent);
}

TEST_CASE("a property is lost if it is dropped, or held and no longer does") {
  const std::string properties = " invariant low: n < 2  invariant never_held: n < 1";
  const verify::DiffReport report =
      diff_of("world { var n: 0..3 = 0  step up when n < 1 { n += 1 } } reachable gone: n == 1" + properties,
              "world { var n: 0..3 = 0  step up when n < 2 { n += 1 } }" + properties);
  REQUIRE(report.lost.size() == 2);
  CHECK(report.lost[0].name == "gone");
  CHECK_FALSE(report.lost[0].now.has_value());
  CHECK(report.lost[1].name == "low");
}

TEST_CASE("changes that the sets do not show get a warning") {
  const std::string before = "service s { write Go() when not seen(Go) } invariant once: count(Go) <= 1";
  CHECK(diff_of(before, "service s { write Go() when not  seen( Go ) } invariant once: count(Go)<=1").warnings.empty());
  CHECK(diff_of(before, "service s { write Go() when not seen(Go) } invariant once: true").warnings.at(0).code ==
        "rewritten");
  CHECK(diff_of(before, "service s { write Go() when false } invariant once: count(Go) <= 1").warnings.at(0).code ==
        "other_runs");
}

TEST_CASE("what keeps two worlds from being matched is named") {
  CHECK_THROWS_WITH_AS(diff_of("world { var n: 0..3 = 0 }", "world { var n: 0..4 = 0 }"),
                       doctest::Contains("'n' has another type"), InputError);
  CHECK_THROWS_WITH_AS(diff_of("user { event E }", "user { event E(k: bool) }"), doctest::Contains("no field 'k'"),
                       InputError);
  CHECK_THROWS_WITH_AS(diff_of("safeguard { var b: bool = any }", "user { event E }"),
                       doctest::Contains("chooses freely"), InputError);
}

}  // namespace orcheck
