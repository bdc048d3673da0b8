#include <nlohmann/json.hpp>

#include "report/check.hpp"
#include "tests/unit/interpret/runs.hpp"

using namespace orcheck;
using namespace orcheck::testing;

namespace {

const char* const shop = R"(const ITEMS = 2
type Item = id[ITEMS]
world {
  var open: bool = any
  var sold: set[Item] = {}
  var stock: map[Item, 0..2] = 2
}
service shop { write Sell(item: Item) -> (left: 0..2) { sold += item; stock[item] = any; left = stock[item] } }
safeguard { check Sell { accept } }
/// Nothing is sold after hours.
invariant closed: not open implies sold == {}
invariant full: forall (i: Item) stock[i] == 2
reachable never: size(sold) > 2
reachable one: size(sold) == 1
)";

verify::Result told(const Model& model, const std::string& goal, verify::Verdict verdict,
                    const std::vector<std::string>& moves) {
  return {.goal = index_of(model.goals, goal),
          .verdict = verdict,
          .depth = static_cast<int>(moves.size()),
          .story = story_of(model, goal, moves),
          .shortest = true};
}

verify::CheckReport shop_report(const Model& model) {
  const std::vector<std::string> sale{"Sell Item#2 0 1"};
  return {{{.goal = index_of(model.goals, "totality"), .verdict = verify::Verdict::proved},
           {.goal = index_of(model.goals, "ranges"),
            .verdict = verify::Verdict::bounded,
            .depth = 20,
            .limitation = "No monitor."},
           told(model, "closed", verify::Verdict::refuted, sale),
           told(model, "full", verify::Verdict::refuted, sale),
           {.goal = index_of(model.goals, "never"), .verdict = verify::Verdict::refuted},
           told(model, "one", verify::Verdict::proved, sale)}};
}

bool has(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

}  // namespace

TEST_CASE("the text puts refutations first, shares a story, and says what a proof covers") {
  const Model model = model_of(shop);
  CHECK(report::render_text(model, shop_report(model), false) == R"(m.orch: 3 refuted, 1 bounded, 2 proved

closed is refuted: it does not hold after step 1.
full is refuted: it does not hold after step 1.

  initially open = false
  1  shop.Sell(item: Item#2) -> (left: 1)      accepted at m.orch:9
       sold += Item#2, stock[Item#2]: 2 -> 1

  closed:
  `not open` is true but `sold == {}` is false, because sold is {Item#2}.
  /// Nothing is sold after hours.
  m.orch:11 |  invariant closed: not open implies sold == {}

  full:
  `stock[i] == 2` is false for i = Item#2, because stock[Item#2] is 1.
  m.orch:12 |  invariant full: forall (i: Item) stock[i] == 2

never is refuted: no run of any length reaches `size(sold) > 2`.
  m.orch:13 |  reachable never: size(sold) > 2

one is reached in 1 step:
  1  shop.Sell(item: Item#2) -> (left: 1)      accepted at m.orch:9

ranges is bounded: there is no counterexample of up to 20 steps.
  No monitor.

Proved for ITEMS = 2, runs of every length:
  totality
)");
  CHECK(has(report::render_text(model, shop_report(model), true), "\x1b["));
}

TEST_CASE("a very long way to a reachable loses its middle, and says that it may not be shortest") {
  const Model model =
      model_of("world { var x: 0..50 = 0  step up { x += 1 }  step on { x += 1 } }  reachable top: x == 50");
  std::vector<std::string> steps;
  while (steps.size() < 50) steps.insert(steps.end(), {"up", "on"});
  verify::CheckReport report{{told(model, "top", verify::Verdict::proved, steps)}};
  report.results[0].shortest = false;
  const std::string text = report::render_text(model, report, false);
  CHECK(has(text, "  10  world on\n  ... 30 more steps; --format json has them all\n  41  world up\n"));
  CHECK(has(text, "There may be a shorter trace."));
}

TEST_CASE("a step that repeats is told once, with what it changes in all") {
  const Model model =
      model_of("world { var x: 0..50 = 0  step up { x += 1 }  step on { x += 1 } }  invariant low: x < 50");
  std::vector<std::string> steps(50, "up");
  steps[3] = steps[49] = "on";
  const std::string text = report::render_text(model, {{told(model, "low", verify::Verdict::refuted, steps)}}, false);
  CHECK(has(text, "   3  world up\n        x: 2 -> 3\n   4  world on\n"));
  CHECK(has(text, "   5  world up, 45 times\n        x: 4 -> 49\n  50  world on\n"));
}

TEST_CASE("the JSON is one line, with all that a replay needs") {
  const Model model = model_of(shop);
  const std::string line = report::render_json(model, shop_report(model));
  CHECK(line.find('\n') == line.size() - 1);
  const nlohmann::json json = nlohmann::json::parse(line);
  CHECK(json["constants"] == nlohmann::json{{"ITEMS", 2}});
  CHECK(json["results"][2]["trace"] == nlohmann::json::parse(R"({
    "shortest": true, "loop": null, "initial": {"open": false, "sold": [], "stock": {"Item#1": 2, "Item#2": 2}},
    "steps": [{"kind": "attempt", "name": "Sell", "fields": {"item": "Item#2", "left": 1}, "accepted": true,
               "reason": null, "changes": {"sold": ["Item#2"], "stock": {"Item#1": 2, "Item#2": 1}},
               "results_at_start": {"left": 0}, "choices": [1]}]})"));

  const nlohmann::json& never = json["results"][4];
  CHECK(never["explanation"] == "never is refuted: no run of any length reaches `size(sold) > 2`.");
  CHECK(never["location"]["line"] == 13);
  CHECK(never["depth"].is_null());
  CHECK(never["trace"].is_null());
}

TEST_CASE("warnings are counted, and follow the results with their stories") {
  const Model model = model_of(shop);
  verify::CheckReport report = shop_report(model);
  const Location place = model.goals.back().location;
  report.warnings = {{"vacuous", "it says nothing", place}, {"flag", "it can fire", place, report.results[3].story}};
  const std::string text = report::render_text(model, report, false);
  CHECK(text.starts_with("m.orch: 3 refuted, 1 bounded, 2 proved, 2 warnings\n"));
  CHECK(has(text,
            "  totality\n\nm.orch:14: warning: it says nothing [vacuous]\n\n"
            "m.orch:14: warning: it can fire [flag]\n\n  1  shop.Sell"));
  const nlohmann::json warnings = nlohmann::json::parse(report::render_json(model, report))["warnings"];
  CHECK(warnings[0] == nlohmann::json::parse(R"({"code": "vacuous", "message": "it says nothing", "trace": null,
                                                "location": {"file": "m.orch", "line": 14, "column": 11}})"));
  CHECK(warnings[1]["trace"]["steps"][0]["name"] == "Sell");
}

TEST_CASE("the conclusion of Theorem 7 is given only where it is known") {
  const Model model = model_of(shop);
  const auto text = [&](std::optional<bool> exact) {
    return report::render_text(model, {.accepts_exactly_certified = exact}, false);
  };
  const auto field = [&](std::optional<bool> exact) {
    return nlohmann::json::parse(report::render_json(model, {.accepts_exactly_certified = exact}))
        .at("accepts_exactly_certified")
        .dump();
  };
  CHECK(text(true).ends_with("\nThe safeguard accepts exactly the certified calls (Theorem 7).\n"));
  CHECK(has(text(false), "also rejects some of them, with `unmet`."));
  CHECK(!has(text(std::nullopt), "safeguard"));
  CHECK(field(true) == "true");
  CHECK(field(false) == "false");
  CHECK(field(std::nullopt) == "null");
}

TEST_CASE("an attempt is shown with its context") {
  const Model model = model_of("neural m { infer Say() }  spec { context (wide: bool) }  reachable said: seen(Say)");
  const verify::CheckReport report{{told(model, "said", verify::Verdict::proved, {"Say in true"})}};
  CHECK(has(report::render_text(model, report, false), "  1  m.Say() in context (wide: true)\n"));
  CHECK(nlohmann::json::parse(report::render_json(model, report))["results"][0]["trace"]["steps"][0]["context"] ==
        nlohmann::json{{"wide", true}});
}

TEST_CASE("a path that is not UTF-8 does not stop the JSON") {
  Model model;
  model.path = "bad\xff.orch";
  CHECK(nlohmann::json::parse(report::render_json(model, {}))["model"] == "bad\uFFFD.orch");
}
