#include "support/errors.hpp"
#include "tests/unit/interpret/runs.hpp"

using namespace orcheck;
using namespace orcheck::testing;

namespace {

using doctest::Contains;

const char* const fairness = R"(
  world {
    var done: bool = false  var blink: bool = false
    fair step toggle { blink = not blink }
    fair step finish when blink { done = true }
  }
  progress ends: true leadsto done)";

}  // namespace

TEST_CASE("a stale witness is told with its steps and its clause") {
  const interpret::Story story = story_of(refund_model(4), "accept_soundness",
                                          {"Lookup Order#1", "Approve Order#1 1", "Ship Order#1", "Refund Order#1 1"});
  CHECK(remarks_of(story) == "Open(Order#1) is stale: witnessed at step 1, invalidated at step 3.");
  CHECK(story.location.line() == 39);
  CHECK(story.steps.back().decided_at.line() == 63);
}

TEST_CASE("a revoked authority is told with its grant and its revocation") {
  const interpret::Story story =
      story_of(refund_model(6), "accept_soundness",
               {"Lookup Order#1", "Approve Order#1 2", "Revoke Order#1", "Refund Order#1 1"});
  CHECK(remarks_of(story) ==
        "`authority_ok` fails: `granted(MayRefund(order, amount)) or (BUG == 3 and amount == 1)` is false, because\n"
        "  - MayRefund(Order#1, 1) is no longer granted: granted at step 2, revoked at step 3");
}

TEST_CASE("an untrue reason is told with how the check came to it and what would be true") {
  CHECK(remarks_of(story_of(refund_model(7), "reject_soundness", {"Refund Order#1 1"})) ==
        "`stale_witness Open(Order#1)` is not true, because\n"
        "  - Open(Order#1) was never witnessed: there is no Lookup(order: Order#1, state: open)\n"
        "The check came to it where `order not in fresh` is true, because Order#1 is not in fresh.\n"
        "A true reason would be `missing_claim Open(Order#1)`.");
}

TEST_CASE("an invariant is followed down to the conjunct that fails") {
  const Model model = model_of(R"(
    type Order = id[2]
    user { event Pay(order: Order)  event Wait }
    def times(o: Order) = count(Pay(order: o))
    invariant once: forall (o: Order) times(o) >= 0 and times(o) <= 1)");
  const interpret::Story story = story_of(model, "once", {"Pay Order#2", "Wait", "Pay Order#2"});
  CHECK(story.location.text() == "times(o) <= 1");
  CHECK(remarks_of(story) ==
        "`times(o) <= 1` is false for o = Order#2, because\n"
        "  - times(Order#2) is 2\n"
        "  - Pay(order: Order#2) happened at steps 1 and 3");
}

TEST_CASE("a reason repeats nothing that was just said, and is a constant only if nothing else is one") {
  const Model model = model_of(R"(
    const BUG = 2
    world { var ready: bool = true  var good: bool = false  var n: 0..3 = 1 }
    invariant plain: ready implies good
    invariant compound: ready and not good and n == 1 implies n > 2
    invariant mixed: n > 2 or BUG == 0
    invariant constant: ready implies BUG == 0)");
  CHECK(remarks_of(story_of(model, "plain", {})) == "`ready` is true but `good` is false.");
  CHECK(remarks_of(story_of(model, "compound", {})) == "`ready and not good and n == 1` is true but `n > 2` is false.");
  CHECK(remarks_of(story_of(model, "mixed", {})) == "`n > 2 or BUG == 0` is false, because n is 1.");
  CHECK(remarks_of(story_of(model, "constant", {})).ends_with("is false, because BUG is 2."));
}

TEST_CASE("a write outside the frame and a store outside its type name their place") {
  const Model model = model_of(R"(
    world { var m: map[bool, 0..1] = 0 }
    service s { write Put(at: bool) { m[not at] += 1 } }
    spec { policy Put { writes m[at] } })");
  CHECK(story_of(model, "accept_soundness", {"Put true"}).remarks.front().text ==
        "Put changes m[false] from 0 to 1, which `writes` does not list.");
  CHECK(remarks_of(story_of(model, "ranges", {"Put true", "Put true"})) ==
        "Step 2 stores 2 in m[false], which is outside its type 0..1.");
}

TEST_CASE("a run that does not show what it should is an internal fault") {
  const Model model =
      model_of("world { var x: 0..1 = 0  step up { x += 1 }  step stay when x == 1 {} }  invariant low: x == 0");
  CHECK_THROWS_WITH_AS(story_of(model, "low", {}), Contains("is true in the last state"), InternalFault);
  CHECK_THROWS_WITH_AS(story_of(model, "low", {"stay"}), Contains("does not pass its guards"), InternalFault);
  CHECK_THROWS_WITH_AS(story_of(model, "low", {"up", "up"}), Contains("is faulty"), InternalFault);
  CHECK_THROWS_WITH_AS(story_of(model, "ranges", {"up"}), Contains("does not break it"), InternalFault);
  CHECK_THROWS_WITH_AS(story_of(model, "ranges", {}), Contains("has no step"), InternalFault);
  CHECK_THROWS_WITH_AS(interpret::tell(model, model.goals.back(), {.initial = {{1}}}), Contains("initial state"),
                       InternalFault);
}

TEST_CASE("a loop must close, be fair, and never reach the right side") {
  const Model model = model_of(fairness);
  CHECK(story_of(model, "ends", {"toggle", "toggle"}, 0).remarks.back().text ==
        "world finish is never taken: it is not enabled at the start, and `fair` helps only what stays enabled.");
  CHECK_THROWS_WITH_AS(story_of(model, "ends", {"toggle"}, 0), Contains("does not bring blink back"), InternalFault);
  CHECK_THROWS_WITH_AS(story_of(model, "ends", {}, 0), Contains("not fair"), InternalFault);
  CHECK_THROWS_WITH_AS(story_of(model, "ends", {"toggle", "finish", "toggle", "toggle"}, 2), Contains("no state has"),
                       InternalFault);
  CHECK_THROWS_WITH_AS(story_of(model, "ends", {"toggle", "toggle"}), Contains("no loop"), InternalFault);
}

TEST_CASE("a loop whose growing trace reaches the right side is no counterexample") {
  const Model model = model_of("user { fair event Tick }  progress third: true leadsto count(Tick) >= 3");
  CHECK_THROWS_WITH_AS(story_of(model, "third", {"Tick"}, 0), Contains("no state has"), InternalFault);
}

TEST_CASE("fairness for each value, and for the orchestrator, rules out a loop that starves them") {
  const Model each = model_of("user { fair(n) event Pick(n: 1..2) }  progress two: true leadsto seen(Pick(n: 2))");
  CHECK_THROWS_WITH_AS(story_of(each, "two", {"Pick 1"}, 0), Contains("user Pick with n = 2"), InternalFault);
  const Model whole =
      model_of("orchestrator { var on: bool = false  step go { on = true } }  progress p: true leadsto on");
  CHECK_THROWS_WITH_AS(story_of(whole, "p", {}, 0), Contains("the orchestrator stays enabled"), InternalFault);
}

TEST_CASE("a long run over many ids replays") {
  constexpr int orders = 256;
  std::vector<std::string> moves;
  for (int order = 1; order <= orders; ++order) {
    const std::string id = " Order#" + std::to_string(order);
    moves.insert(moves.end(), {"Refund" + id + " 1", "Lookup" + id, "Approve" + id + " 1", "Refund" + id + " 1"});
  }
  const interpret::Story story = story_of(refund_model(0, orders), "all_refunded", moves);
  CHECK(story.headline == "it holds after step 1024");
  CHECK(std::ranges::count(story.steps, false, &interpret::StoryStep::accepted) == orders);
}
