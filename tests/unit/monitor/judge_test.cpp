#include "monitor/judge.hpp"

#include <doctest/doctest.h>

#include "frontend/load.hpp"

namespace orcheck {
namespace {

struct Call {
  std::string name;
  std::vector<std::optional<int>> fields;
  int issued_at = -1;  ///< By default, after the answer to the call before.
  int answered_at = -1;
};

/// The charges against the last call, each with `?` if it is undecided.
std::string violations(const std::string& spec, const std::vector<Call>& calls) {
  const Model model = frontend::load_text("test.orch", R"(
    type Doc = id[2]
    world { var open: bool = true }
    service s { read Look(doc: Doc)  write Edit(doc: Doc)  write Pay(n: 0..1000)  write Shut() { open = false } }
    spec { claim Seen(doc: Doc) { witnessed by Look(doc)  invalidated by Edit(doc) } )" +
                                                           spec + "}");
  monitor::LoggedRun run;
  for (const Call& call : calls) {
    monitor::LoggedStep& step = run.steps.emplace_back();
    step.event = static_cast<int>(std::ranges::find(model.events, call.name, &Event::name) - model.events.begin());
    step.issued_at = call.issued_at < 0 ? 10 * std::ssize(run.steps) : call.issued_at;
    step.answered_at = call.answered_at < 0 ? step.issued_at + 1 : call.answered_at;
    for (const std::optional<int> field : call.fields)
      step.fields.push_back(field ? monitor::Reading{monitor::Reading::Kind::known, {*field}} : monitor::Reading{});
  }
  const monitor::Rules rules(model);
  monitor::Judge judge(rules, run);
  std::string text;
  for (int step = 0; step < std::ssize(calls); ++step) {
    judge.reach(step);
    text.clear();
    for (const monitor::Violation& violation : judge.judge(step, false))
      text += std::string(violation.failed) + (violation.unknown ? "?" : "");
    judge.pass(step);
  }
  return text;
}

const std::string looks_first = "policy Edit { requires Seen(doc) }";

}  // namespace

TEST_CASE("a call cannot rest on a read that was issued with it, which keeps its place in the trace") {
  CHECK(violations(looks_first, {{"Look", {0}}, {"Edit", {0}}}) == "");
  CHECK(violations(looks_first, {{"Look", {0}, 1, 2}, {"Edit", {0}, 1, 2}}) == "missing_claim");
  CHECK(violations(looks_first, {{"Look", {0}, 1, 2}, {"Edit", {0}, 1, 2}, {"Edit", {0}}}) == "stale_witness");
}

TEST_CASE("reads may be answered out of order") {
  const std::vector<Call> calls{{"Look", {0}, 1, 8}, {"Look", {1}, 2, 3}, {"Edit", {1}, 4, 5}, {"Edit", {0}, 9, 10}};
  CHECK(violations(looks_first, {calls.begin(), calls.end() - 1}) == "");
  CHECK(violations(looks_first, calls) == "");
}

TEST_CASE("there are as many ids as the run has") {
  const std::string all_seen = "policy Shut { allow all: forall (d: Doc) current(Seen(d)) }";
  CHECK(violations(all_seen, {{"Look", {0}}, {"Look", {1}}, {"Look", {2}}, {"Shut"}}) == "");
  CHECK(violations(all_seen, {{"Look", {0}}, {"Look", {1}}, {"Edit", {2}}, {"Shut"}}) == "all");
}

TEST_CASE("a missing value leaves undecided only what it could change") {
  CHECK(violations(looks_first, {{"Look", {0}}, {"Edit", {std::nullopt}}, {"Edit", {0}}}) == "stale_witness?");
  CHECK(violations(looks_first, {{"Edit", {std::nullopt}}, {"Look", {0}}, {"Edit", {0}}}) == "");
  CHECK(violations("policy Pay { allow cap: n <= 5 or open }", {{"Pay", {5}}}) == "");
  CHECK(violations("policy Pay { allow cap: n <= 5 or open }", {{"Pay", {6}}}) == "cap?");
}

TEST_CASE("writes is undecided only where the block may go beyond it") {
  CHECK(violations("policy Shut { writes open }", {{"Shut"}}) == "");
  CHECK(violations("policy Shut { writes nothing }", {{"Shut"}}) == "forbidden_actuation?");
}

TEST_CASE("bounds are searched and counted right in a long run") {
  std::vector<Call> calls;
  for (int index = 0; index < 600; ++index) calls.push_back({"Pay", {index == 37 ? 900 : index % 500}});
  calls.push_back({"Pay", {499}});
  CHECK(violations("policy Pay { allow a: count(Pay(.n >= n)) == 2 and last(n of Pay(.n > n) else 0) == 900 }",
                   calls) == "");
  CHECK(violations("policy Pay { allow a: sum(n of Pay(.n != n) since Pay(n: 97)) != 197 }", calls) == "a");
}

}  // namespace orcheck
