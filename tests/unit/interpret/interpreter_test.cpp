#include "support/errors.hpp"
#include "support/task.hpp"
#include "tests/unit/interpret/runs.hpp"

using namespace orcheck;
using namespace orcheck::testing;

namespace {

using Kinds = std::vector<Goal::Kind>;

/// Whether the condition holds after the moves.
bool holds_after(const std::string& declarations, const std::vector<std::string>& moves, const std::string& condition) {
  const Model model = model_of(declarations + "\ninvariant asked: " + condition);
  return interpret::holds_in(model, outcome_of(model, moves).next, model.goals.back().condition);
}

}  // namespace

TEST_CASE("arithmetic rounds down and never wraps") {
  const std::string world = "world { var x: -9..9 = -7  var big: 0..4_000_000_000_000 = 4_000_000_000_000 }";
  CHECK(holds_after(world, {}, "x / 2 == -4 and x % 2 == 1 and min(x, 0) == x and max(x, 0) == 0"));
  CHECK(holds_after(world, {}, "big * big * big > big * big"));
  CHECK(holds_after(world, {}, "(total (i: 1..3) i * x) == -42"));
}

TEST_CASE("sets are ordered by inclusion") {
  const std::string world = "world { var s: set[1..3] = {1, 3} }";
  CHECK(holds_after(world, {}, "{3} <= s and s >= {} and s + 2 == {3, 2, 1} and s - {1, 2} == {3} and size(s) == 2"));
  CHECK_FALSE(holds_after(world, {}, "{2} <= s or {2} >= s or 2 in s"));
}

TEST_CASE("queries see only what is strictly after the latest since") {
  const std::string user = "user { event Pay(n: 1..3)  event Reset }";
  const std::vector<std::string> moves{"Pay 3", "Reset", "Pay 1", "Pay 2"};
  CHECK(holds_after(user, moves, "count(Pay) == 3 and count(Pay since Reset) == 2 and sum(n of Pay since Reset) == 3"));
  CHECK(holds_after(user, moves, "last(n of Pay else 0) == 2 and last(n of Pay(n: 3) since Reset else 0) == 0"));
  CHECK(holds_after(user, moves, "just(Pay(.n >= 2)) and count(Pay | Pay(n: 1)) == 3"));
  CHECK_FALSE(holds_after(user, moves, "seen(Pay since Pay(n: 2)) or just(Reset)"));
}

TEST_CASE("the safeguard's handlers run first, then the call's block, then the orchestrator's handlers") {
  CHECK(holds_after(R"(
    service s { write Op() }
    orchestrator { var log: 0..99 = 0  on Op { log = log * 10 + 2 }  call Op { log = if just(Op) then 1 else 9 } }
    safeguard { var heard: 0..1 = 0  on Op { heard = if just(Op) then 1 else 0 } })",
                    {"Op"}, "log == 12 and heard == 1"));
}

TEST_CASE("enabled does not try every value of a wide parameter") {
  const std::string world = R"(world {
    var balance: 0..9 = 0
    step pay(memo: 0..1_000_000_000_000, n: 0..1_000_000_000_000) when n > 0 and n <= balance { balance -= n }
    step earn { balance = 5 } })";
  CHECK_FALSE(holds_after(world, {}, "enabled(pay)"));
  CHECK(holds_after(world, {"earn"}, "enabled(pay)"));
}

TEST_CASE("a parameter can be held while asking whether an action is enabled") {
  const Model model = model_of("world { step go(a: 0..2, b: 0..2) when a + b == 4 {} }");
  CHECK(interpret::enabling_arguments(model, {}, 0, {{1, {2}}}) == std::vector<Value>{{2}, {2}});
  CHECK_FALSE(interpret::is_enabled(model, {}, 0, {{1, {1}}}));
}

TEST_CASE("an initial state fits the declarations and every initially") {
  const Model model = model_of("world { var a: 0..3 = any  var b: bool = true }  initially a != 1");
  CHECK(interpret::is_initial(model, {{2}, {1}}));
  CHECK_FALSE(interpret::is_initial(model, {{1}, {1}}));
  CHECK_FALSE(interpret::is_initial(model, {{4}, {1}}));
  CHECK_FALSE(interpret::is_initial(model, {{2}, {0}}));
}

TEST_CASE("choices are used up exactly, one for each cell of an any") {
  const Model model = model_of("world { var m: map[bool, 0..2] = 0  step go { either { m = any } or { m = 1 } } }");
  CHECK(outcome_of(model, {"go 0 2 1"}).next.cells == std::vector<Value>{{2}, {1}});
  CHECK(outcome_of(model, {"go 1"}).next.cells == std::vector<Value>{{1}, {1}});
  for (const char* move : {"go", "go 0 2", "go 1 1", "go 2", "go 0 3 0"}) {
    CHECK_THROWS_AS(outcome_of(model, {move}), InternalFault);
  }
}

TEST_CASE("a store outside its type is a fault even if it is overwritten") {
  const Model model = model_of("world { var x: 0..2 = 1  step go { x += 2; x = 0 } }");
  CHECK(outcome_of(model, {"go"}).broken == Kinds{Goal::Kind::ranges});
}

TEST_CASE("a fault in a rejected operation counts only where the attempt is committed") {
  const std::string text = R"(
    world { var x: 0..1 = 1 }
    service s { write Up() { x += 1 } }
    safeguard { check Up { } })";
  CHECK_FALSE(outcome_of(model_of(text), {"Up"}).faulty());
  CHECK(outcome_of(model_of(text, Scope::any), {"Up"}).faulty());
}

TEST_CASE("an ideal safeguard rejects with every true reason") {
  const std::string text = R"(
    user { event Permit }
    service s { write Go() }
    spec { authority May { granted by Permit }  policy Go { needs May  provided never: seen(Permit) } }
    orchestrator {
      var both: bool = false
      call Go else { both = rejected(missing_authority) and rejected(unmet) and not rejected(stale_witness) }
    }
    safeguard ideal)";
  CHECK(holds_after(text, {"Go"}, "both and not seen(Go)"));
  CHECK(holds_after(text, {"Permit", "Go"}, "not both and seen(Go)"));
}

TEST_CASE("the arguments of a requirement are evaluated only under its guard") {
  const Model model = model_of(R"(
    type Doc = id[2]
    world { var locked: map[Doc, bool] = false }
    service s { write Use(doc: Doc?) }
    spec { authority Free(d: Doc) { granted when not locked[d] }  policy Use { needs Free(doc) when doc != none } })");
  CHECK(outcome_of(model, {"Use none"}).broken.empty());
}

TEST_CASE("stale_witness by must blame an invalidation after the last witness") {
  const Model model = model_of(R"(
    user { event Look  event Edit  event Move }
    service s { write Use() }
    spec { claim Ok { witnessed by Look  invalidated by Edit | Move }  policy Use { requires Ok } }
    safeguard { check Use { reject stale_witness Ok by Edit } })");
  CHECK(outcome_of(model, {"Look", "Edit", "Move", "Use"}).broken.empty());
  CHECK(outcome_of(model, {"Look", "Edit", "Look", "Move", "Use"}).broken == Kinds{Goal::Kind::reject_soundness});
}

TEST_CASE("each planted mistake of the refund design breaks its own obligations") {
  using enum Goal::Kind;
  const std::vector<std::string> shipped{"Lookup Order#1", "Approve Order#1 1", "Ship Order#1", "Refund Order#1 1"};
  CHECK(outcome_of(refund_model(0), shipped).broken.empty());
  CHECK(outcome_of(refund_model(4), shipped).broken == Kinds{accept_soundness, enforcement});
  CHECK(outcome_of(refund_model(3), {"Refund Order#1 1"}).broken == Kinds{diagnostic_coherence});
  CHECK(outcome_of(refund_model(7), {"Refund Order#1 1"}).broken == Kinds{reject_soundness});
  CHECK(outcome_of(refund_model(8), {"Lookup Order#1", "Approve Order#1 3", "Refund Order#1 3"}).broken ==
        Kinds{totality, completeness});
}

TEST_CASE("a very long trace is shared and freed without recursion") {
  interpret::Trace trace;
  trace.record({0, {}, 1});
  const interpret::Trace start = trace;
  for (int step = 2; step <= 500'000; ++step) trace.record({0, {}, step});
  trace = {};
  CHECK((*start.begin()).step == 1);
}

TEST_CASE("a search through the values of a set can be stopped") {
  const Model model = model_of("world { step pick(s: set[0..9]) when size(s) > 10 {} }");
  std::stop_source stop;
  const Task task(stop.get_token());
  CHECK(!interpret::is_enabled(model, {}, 0));
  stop.request_stop();
  CHECK_THROWS_AS(interpret::is_enabled(model, {}, 0), Cancelled);
}
