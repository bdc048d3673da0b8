#include "scenarios/generate/scenarios.hpp"

#include <doctest/doctest.h>

#include "frontend/load.hpp"
#include "scenarios/generate/test_generator.hpp"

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
                          "Grant1 Drop Drop Do1!", "Grant1 Drop Grant1 Do1", "Grant2 Drop Grant1 Do1 Do2!"}) {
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
  const Model model = frontend::load_text("test.orch", R"(
    service s { write Hard(a: 2..4_000_000_000, b: 2..4_000_000_000)  write Easy() }
    spec { policy Hard { provided factors: a * b == 3_000_000_019 * 3_500_000_011 } }
    safeguard ideal)");
  encode::Encoding encoding = encode::encode_for_coverage(model, std::nullopt);
  const std::vector<scenarios::CoverageGoal> goals = scenarios::coverage_goals_of(model, encoding);
  const engine::SearchOptions options;
  scenarios::TestGenerator generator(encoding, goals, options);
  generator.look_nearby(1);
  REQUIRE(generator.topics().back().ways.front()->what == "Easy: it is accepted");
  CHECK(generator.topics().back().is_shown);
  CHECK(generator.topics().front().clear_depth == 0);
}

}  // namespace orcheck
