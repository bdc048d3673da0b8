#include "tests/unit/frontend/folder.hpp"
#include "tests/unit/interpret/runs.hpp"

using namespace orcheck;
using namespace orcheck::testing;

namespace {

/// A model that accepts every call, under these checks.
Model with_cat(const std::string& checks) {
  const test::Folder folder;
  folder.write("m.cat", checks);
  return frontend::load_text(folder.path("m.orch"), R"(
    user { event Ask(n: 0..1) }
    service s { write Do(n: 0..1) }
    spec { cat "m.cat"  relation undoes(a: Do, b: Ask) = a.n != b.n })");
}

bool breaks(const std::string& checks, const std::vector<std::string>& moves) {
  const Model model = with_cat(checks);
  return outcome_of(model, moves).breaks(Goal::Kind::enforcement);
}

}  // namespace

TEST_CASE("only a new violation breaks a check, but a negated one must hold on the longer trace") {
  CHECK(!breaks("empty Ask", {"Ask 0", "Do 0"}));
  CHECK(breaks("empty Do", {"Do 0", "Do 0"}));
  CHECK(breaks("empty domain([Ask] ; po)", {"Ask 0", "Do 0"}));
  CHECK(!breaks("empty domain([Ask] ; po)", {"Ask 0", "Do 0", "Do 0"}));
  CHECK(breaks("~empty Ask", {"Do 0", "Do 0"}));
  CHECK(!breaks("~empty Ask", {"Ask 0", "Do 0"}));
  CHECK(breaks("irreflexive po ; undoes", {"Ask 0", "Do 1"}));
  CHECK(!breaks("irreflexive po ; undoes", {"Ask 0", "Do 0"}));
}

TEST_CASE("a recursion is complete before another subtracts it") {
  const std::string checks = R"(
    let rec reached = Ask | range([reached] ; singlestep(po))
    let rec rest = (_ \ reached) | rest
    empty rest)";
  CHECK(!breaks(checks, {"Ask 0", "Do 0", "Do 0"}));
  CHECK(breaks(checks, {"Do 0"}));
}

TEST_CASE("relations are right beyond one word of events") {
  std::vector<std::string> moves(70, "Ask 0");
  moves.emplace_back("Do 1");
  CHECK(!breaks("empty (Ask * Do) \\ singlestep(po)+", moves));
  CHECK(breaks("acyclic po | undoes", moves));
}

TEST_CASE("a cycle is told edge by edge") {
  const Model model = with_cat("let answer = [Ask] ; po ; [Do]\nacyclic answer | undoes as no-loop");
  check_says(story_of(model, "enforcement", {"Ask 0", "Do 1"}),
             "`answer | undoes` has the cycle Do (step 2) -> Ask (step 1) -> Do (step 2), because\n"
             "  - Do (step 2) -> Ask (step 1) is in `undoes`\n"
             "  - Ask (step 1) -> Do (step 2) is in `answer`\n"
             "    - Ask (step 1) -> Do (step 2) is in `po`");
}

TEST_CASE("an event that is missing from a set is told with what stands in the way") {
  const Model model = sample_model("designs/readiness.orch", {{"BUG", "1"}});
  check_says(story_of(model, "enforcement", {"CheckForm true", "Edit", "Confirm", "MarkReady"}),
             "`needs-form-check` fails: MarkReady (step 4) is in `MarkReady \\ backed-by(Passed)`, because\n"
             "  - CheckForm (step 1) is in `Passed`, but does not lead to MarkReady (step 4)\n"
             "    - CheckForm (step 1) -> MarkReady (step 4) is not in `still-counts`\n"
             "      - CheckForm (step 1) -> MarkReady (step 4) is in `edit-between`\n"
             "        - CheckForm (step 1) -> Edit (step 2) is in `po`\n"
             "        - Edit (step 2) -> MarkReady (step 4) is in `po`");
  const Model team = sample_model("designs/delegation.orch", {{"CHECKS_SENDER", "false"}});
  check_says(story_of(team, "enforcement", {"Delegate Agent#1 Agent#2", "Act Agent#2"}),
             "  - Act (step 2) is not in `backed`\n"
             "    - Act (step 2) is not in `granted`\n"
             "      - no event is in `Grant`\n"
             "    - no event is in `backed`");
}

TEST_CASE("a member of a recursive set is traced back to its start, never to itself") {
  const Model model = with_cat("let rec near = range([near] ; same_n) | Ask\nflag ~empty near & Do as close");
  CHECK(!interpret::is_target(model, outcome_of(model, {"Ask 0", "Do 1"}).next, model.side_goals.at(0)));
  check_says(interpret::tell(model, model.side_goals.at(0), run_of(model, {"Ask 0", "Do 0"})),
             "The flag `close` fires: Do (step 2) is in `near & Do`, because\n"
             "  - Do (step 2) is in `near`\n"
             "    - Ask (step 1) is in `near`\n"
             "    - Ask (step 1) -> Do (step 2) is in `same_n`");
}
