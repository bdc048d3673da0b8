#include "verify/check.hpp"

#include <doctest/doctest.h>

#include "frontend/load.hpp"

namespace orcheck {
namespace {

verify::Result result_for(const std::string& text, verify::CheckOptions options = {}) {
  options.only = {"goal"};
  return verify::check(frontend::load_text("test.orch", text), options).results.at(0);
}

}  // namespace

TEST_CASE("a query without a finite monitor is bounded, and says why") {
  const verify::Result result = result_for(R"(
    user { event Pay(cents: 1..1000000) when not seen(Pay(cents)) }
    world { var price: 1..1000000 = any }
    invariant goal: count(Pay(cents: price)) <= 1)",
                                           {.search = {.depth = 4}});
  CHECK(result.verdict == verify::Verdict::bounded);
  CHECK(result.depth == 4);
  CHECK(result.limitation.find("test.orch:") != std::string::npos);
}

TEST_CASE("the bounded trace proves nothing about longer runs") {
  const verify::Result result = result_for(R"(
    user { event Pay(cents: 1..1000000) }
    world { var price: 1..1000000 = any }
    invariant goal: count(Pay(cents: price)) <= 9)",
                                           {.search = {.depth = 4, .reductions = {.freezing = false}}});
  CHECK(result.verdict == verify::Verdict::bounded);
}

TEST_CASE("frozen operands find a trace beyond the depth") {
  const verify::Result result = result_for(R"(
    user { event Pay(cents: 1..1000000) }
    world { var price: 1..1000000 = any }
    invariant goal: count(Pay(cents: price)) <= 9)",
                                           {.search = {.depth = 4}});
  CHECK(result.verdict == verify::Verdict::refuted);
  CHECK(result.depth == 10);
}

TEST_CASE("an operand is frozen for all its values, also where its query is not reached") {
  const verify::Result result = result_for(R"(
    type Order = id[2]
    user { event Pay(order: Order, cents: 1..1000000) }
    world { var price: 1..1000000 = any  var order_due: Order? = none }
    invariant goal: order_due != none and seen(Pay(order: order_due, cents: price)))");
  CHECK(result.verdict == verify::Verdict::refuted);
  CHECK(result.depth == 0);
}

TEST_CASE("a count beyond a wide bound is exact up to what it is compared with") {
  const auto depth_for = [](const std::string& test) {
    return result_for(
               "user { event Run(at: 0..1000000) }  world { var t: 0..1000000 = any }\n"
               "reachable goal: count(Run(.at > t)) " +
               test)
        .depth;
  };
  CHECK(depth_for("== 2") == 2);
  CHECK(depth_for("> 2") == 3);
  CHECK(depth_for(">= 2") == 2);
  CHECK(depth_for("!= 0") == 1);
}

TEST_CASE("an initial value plays a part if it is read, or if an operation overwrites it") {
  const Model model = frontend::load_text("test.orch", R"(
    world { var overwritten: 0..3 = any  var read: bool = any  var idle: bool = any  var reset: bool = any
            step clear { reset = true } }
    service s { write Set() when read and reset { overwritten = 1 } }
    spec { policy Set { writes nothing } }
    safeguard { check Set { reject forbidden_actuation } }
    initially not reset)");
  const verify::Result result = verify::check(model, {.only = {"reject_soundness"}}).results.at(0);
  CHECK(result.story.value_or(interpret::Story{}).reads_initial == std::vector{true, true, false, false});
}

TEST_CASE("a guess under a wide binder may differ for each value") {
  const verify::Result result = result_for(R"(
    user { event Pay(cents: 1..5000) }
    reachable goal: forall (x: 1..5000) seen(Pay(cents: x)) iff x == 7)");
  CHECK(result.verdict == verify::Verdict::proved);
  CHECK(result.depth == 1);
}

TEST_CASE("last keeps an id where another alternative can only hold none") {
  const std::string declarations = R"(
    enum Nothing { none }
    type Order = id[2]
    user { event Drop(one: Nothing, some: set[Nothing])  event Pick(one: Order?, some: set[Order]) })";
  for (const std::string claim :
       {"last(one of Drop | Pick else none) == none", "last(one of Pick | Drop else none) == none",
        "size(last(some of Drop | Pick else {})) < 2", "none not in last(some of Pick | Drop else {})"}) {
    CAPTURE(claim);
    CHECK(result_for(declarations + "invariant goal: " + claim).verdict == verify::Verdict::refuted);
  }
}

TEST_CASE("a loop that only a growing count sustains is neither proved nor bounded") {
  const verify::Result result = result_for(R"(
    user { fair event A  event B when count(B) < count(A) }
    progress goal: true leadsto count(B) > count(A))",
                                           {.search = {.depth = 4}});
  CHECK(result.verdict != verify::Verdict::proved);
  CHECK(result.verdict != verify::Verdict::bounded);
}

TEST_CASE("an interrupted check says what is known") {
  const Model model = frontend::load_text("test.orch", R"(
    world { var n: 0..1000000000 = 0  step up when n < 1000000000 { n += 1 } }
    invariant goal: n < 1000000000)");
  Cancellation cancellation(60, 2);
  cancellation.request(Cutoff::interrupt);
  const verify::Result result = verify::check(model, {.only = {"goal"}}, cancellation).results.at(0);
  CHECK((result.verdict == verify::Verdict::unknown || result.verdict == verify::Verdict::bounded));
  CHECK(result.limitation == "The check was interrupted.");
}

TEST_CASE("the number of threads does not change a trace") {
  const Model model = frontend::load_file(ORCHECK_SOURCE_DIR "/tests/models/designs/quota.orch",
                                          {.defines = {{"ORDERS", "5"}, {"QUOTA", "4"}}});
  const auto moves = [&](int jobs) {
    const verify::Result result =
        verify::check(model, {.search = {.jobs = jobs}, .only = {"accept_soundness"}}).results.at(0);
    std::vector<std::pair<int, std::vector<Value>>> all;
    for (const Move& move : result.story.value().run.moves) all.emplace_back(move.action, move.fields);
    return all;
  };
  const auto alone = moves(1);
  CHECK(alone.size() >= 14);
  for (const int jobs : {2, 3, 8}) CHECK(moves(jobs) == alone);
}

}  // namespace orcheck
