#include "scenarios/generate/scenarios.hpp"

#include <doctest/doctest.h>

#include "frontend/load.hpp"

namespace orcheck {
namespace {

struct Covered {
  explicit Covered(const std::string& text, verify::CheckOptions options = {})
      : model(frontend::load_text("test.orch", text)), found([&] {
          Cancellation cancellation(options.timeout_seconds, options.search.jobs);
          return scenarios::find_scenarios(model, options, cancellation);
        }()) {}

  /// Each as the names of its steps with their integers, and `!` after a rejection.
  std::vector<std::string> runs() const {
    std::vector<std::string> all;
    for (const scenarios::Scenario& scenario : found.all) {
      std::string& text = all.emplace_back(" ");
      for (const interpret::StoryStep& step : scenario.story.steps) {
        text += model.actions[step.action].name;
        for (const Value& field : step.fields) text += field.scalar.str();
        text += step.accepted ? " " : "! ";
      }
    }
    return all;
  }
  bool has(const std::string& steps) const {
    return std::ranges::any_of(runs(), [&](const std::string& run) { return run.find(" " + steps + " ") != run.npos; });
  }
  const scenarios::Gap* gap(const std::string& words) const {
    const auto at = std::ranges::find_if(
        found.gaps, [&](const scenarios::Gap& one) { return one.what.find(words) != one.what.npos; });
    return at == found.gaps.end() ? nullptr : &*at;
  }

  Model model;
  scenarios::Scenarios found;
};

}  // namespace

TEST_CASE("each way to grant and revoke decides a verdict, with a near miss and repeated") {
  const Covered covered(R"(
    user { event Grant(n: 1..2)  event Also  event Drop }
    service s { write Do(k: 1..2) }
    spec { authority May(k: 1..2) { granted by Grant(.n >= k) | Also  revoked by Drop }  policy Do { needs May(k) } }
    safeguard ideal)");
  for (const char* run : {"Also Do1", "Grant2 Do1", "Grant1 Do2!", "Grant1 Grant1 Do2!", "Grant1 Drop Do1!",
                          "Grant1 Drop Drop Do1!", "Drop Grant1 Do1", "Grant2 Drop Grant1 Do1 Do2!"}) {
    CHECK_MESSAGE(covered.has(run), std::string(run));
  }
  CHECK(covered.found.gaps.empty());
}

TEST_CASE("both sides of a comparison are shown where it decides") {
  const Covered covered(R"(
    service s { write Pay(cents: 0..100000, urgent: bool) }
    spec { policy Pay { provided small: urgent or cents < 777 } }
    safeguard ideal)");
  CHECK(covered.has("Pay7760"));
  CHECK(covered.has("Pay7770!"));
}

TEST_CASE("a scaled comparison is shown at its nearest values") {
  const Covered covered(
      "service s { write Pay(n: 0..9) } spec { policy Pay { provided p: 30 * n <= 100 } } safeguard ideal");
  CHECK(covered.has("Pay3"));
  CHECK(covered.has("Pay4!"));
}

TEST_CASE("what resets a total is shown where the total is at its border") {
  const Covered covered(R"(
    user { event Day }
    service s { write Pay(n: 0..3) }
    spec { policy Pay { provided p: sum(n of Pay since Day) + n <= 3 } }
    safeguard ideal)");
  CHECK(covered.has("Pay1 Day Pay3"));
}

TEST_CASE("a border beyond the depth is found by the other engines") {
  const Covered covered(R"(
    service s { write Do() }
    spec { policy Do { provided few: count(Do) < 9 } }
    safeguard ideal)",
                        {.search = {.depth = 3}});
  CHECK(covered.has("Do Do Do Do Do Do Do Do Do Do!"));
}

TEST_CASE("what no run has is a gap, and is proved so") {
  const Covered covered(R"(
    world { var n: 0..3 = 0  event Raise { n = min(n + 1, 2) } }
    service s { write Do() }
    safeguard { check Do { if n == 3 { reject invalid_message } accept } })");
  REQUIRE(covered.gap("reject invalid_message") != nullptr);
  CHECK(covered.gap("reject invalid_message")->why == "no run has it");
  CHECK(covered.gap("just below") == nullptr);
}

TEST_CASE("an operation that is too hard for the solver does not keep the others from being shown") {
  const Covered covered(R"(
    service s { write Hard(a: 2..4_000_000_000, b: 2..4_000_000_000)  write Easy() }
    spec { policy Hard { provided factors: a * b == 3_000_000_019 * 3_500_000_011 } }
    safeguard ideal)",
                        {.timeout_seconds = 4});
  CHECK(covered.has("Easy"));
  CHECK(covered.found.cut_short == covered.found.gaps.empty());
}

TEST_CASE("the borders of guards and properties are shown") {
  const Covered covered(R"(
    world { var paid: 0..1000 = 0  event Pay(n: 0..1000) when n >= 17 and paid + n <= 600 { paid += n } }
    invariant capped: paid <= 600
    reachable much: paid > 333)");
  for (const char* run : {"Pay17", "Pay600", "Pay333", "Pay334"}) CHECK_MESSAGE(covered.has(run), std::string(run));
}

TEST_CASE("each row of a table is shown where one more or less would decide") {
  const Covered covered(R"(
    service s { write Pay(n: 0..99, gold: bool, rush: bool) }
    def limit(gold: bool, rush: bool) = (if gold then 50 else 20) + (if rush then 7 else 0)
    spec { policy Pay { provided p: n <= limit(gold, rush) } }
    safeguard ideal)");
  for (const char* run : {"Pay2000", "Pay2100!", "Pay2701", "Pay2801!", "Pay5010", "Pay5110!", "Pay5711", "Pay5811!"})
    CHECK_MESSAGE(covered.has(run), std::string(run));
}

TEST_CASE("tools that share nothing are never in one run, and each run is there for a case of its own") {
  const Covered covered(R"(
    user { event GrantA  event GrantB }
    service s { write DoA()  write DoB() }
    spec {
      authority MayA { granted by GrantA  revoked by DoA }  policy DoA { needs MayA }
      authority MayB { granted by GrantB  revoked by DoB }  policy DoB { needs MayB }
    }
    safeguard ideal)");
  REQUIRE(!covered.found.all.empty());
  for (const std::string& run : covered.runs())
    CHECK_MESSAGE((run.find('A') == run.npos) != (run.find('B') == run.npos), run);
  for (const scenarios::Scenario& scenario : covered.found.all) {
    CHECK(std::ranges::count_if(covered.found.all, [&](const scenarios::Scenario& other) {
            return std::ranges::count(other.shows, scenario.shows.front()) > 0;
          }) == 1);
  }
}

}  // namespace orcheck
