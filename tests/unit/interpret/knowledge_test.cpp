#include "support/errors.hpp"
#include "tests/unit/interpret/runs.hpp"

using namespace orcheck;
using namespace orcheck::testing;

namespace {

using Kind = Goal::Kind;

/// The world sets each base at will. A stance is 1 for, 2 against, 3 both, and 0 neither.
const char* const stances = R"(
  world {
    var truth: 0..3 = 0  var page: 0..3 = 0  var belief: 0..3 = 0  var fits: bool = true
    step Set(t: 0..3, p: 0..3, b: 0..3, f: bool) { truth = t  page = p  belief = b  fits = f }
  }
  neural llm { infer Say() }
  spec {
    claim C
    item I { means C  supports C when fits }
    universal { fact C when truth % 2 == 1  fact not C when truth >= 2 }
    source { fact I when page % 2 == 1  fact not I when page >= 2 }
    effective { fact I when belief % 2 == 1 or seen(Say)  fact not I when belief >= 2 }
    policy Say { says I }
  }
  safeguard ideal)";

/// The diagnostics for which an ideal safeguard rejects the last move.
std::string diagnostics(const Model& model, const std::vector<std::string>& moves) {
  std::string names;
  for (const interpret::GivenReason& reason : outcome_of(model, moves).decision.reasons) {
    if (reason.kind == ReasonKind::reliance_failure)
      names += (names.empty() ? "" : " ") + std::string(name_of(reason.diagnosis));
  }
  return names;
}

bool ends_in(const Model& model, const std::string& goal, const std::vector<std::string>& moves) {
  return interpret::is_target(model, outcome_of(model, moves).next, model.goals[index_of(model.goals, goal)]);
}

}  // namespace

TEST_CASE("each state of the bases has its diagnostics") {
  const Model model = model_of(stances);
  const auto after = [&](const std::string& bases) { return diagnostics(model, {"Set " + bases, "Say"}); };
  CHECK(outcome_of(model, {"Set 1 1 1 true", "Say"}).decision.accepted);
  CHECK(after("2 0 1 true") == "refuted_assertion");
  CHECK(after("2 1 1 true") == "refuted_assertion refuted_source");
  CHECK(after("0 1 1 true") == "unsupported_assertion");
  CHECK(after("3 0 1 true") == "extrapolation");
  CHECK(after("3 3 1 true") == "extrapolation");
  CHECK(after("3 1 1 true") == "source_universal_mismatch");
  CHECK(after("3 2 1 true") == "refuted_source_contradictory_claim");
  CHECK(after("1 3 1 true") == "spurious_support");
  CHECK(after("1 1 1 false") == "source_support_gap");
  CHECK(after("0 0 0 true") == "unsupported_use");
  CHECK(after("0 0 2 true") == "");
}

TEST_CASE("a source is stale only if it was once a fact while its claim was true") {
  const Model model = model_of(stances);
  CHECK(diagnostics(model, {"Set 1 3 0 true", "Set 0 0 0 true", "Set 0 1 1 true", "Say"}) ==
        "unsupported_assertion stale_source");
  CHECK(diagnostics(model, {"Set 1 0 0 true", "Set 0 1 1 true", "Say"}) == "unsupported_assertion");
  const Model derived = model_of(R"(
    world { var so: bool = true  step change { so = false } }
    neural llm { infer Say() }
    spec {
      claim A  claim B
      universal { fact A when so  rule A -> B }  source { fact A }  effective { fact B }
      policy Say { says B }
    }
    safeguard ideal)");
  CHECK(diagnostics(derived, {"change", "Say"}) == "unsupported_assertion");
}

TEST_CASE("rules close to a least fixed point") {
  const Model model = sample_model("corners/least_fixed_point.orch");
  CHECK(ends_in(model, "contradictory", {"Flip", "object"}));
  CHECK(ends_in(model, "only_denied", {"Flip", "object", "Flip"}));
  CHECK(!ends_in(model, "no_self_support", {"Flip", "Flip"}));
}

TEST_CASE("a required claim is judged in the attempt's context, and validity in all") {
  const Model model = sample_model("corners/contexts.orch");
  CHECK(outcome_of(model, {"Act in true"}).decision.accepted);
  CHECK(!outcome_of(model, {"Act in false"}).decision.accepted);
  const interpret::Decision narrow = outcome_of(model, {"Say in false"}).decision;
  REQUIRE(narrow.reasons.size() == 1);
  CHECK(narrow.reasons[0].kind == ReasonKind::invalid_message);
  CHECK(outcome_of(model, {"Publish", "Say in false"}).decision.accepted);

  Move move = move_of(model, "Act");
  move.context.clear();
  CHECK_THROWS_WITH_AS(interpret::take_move(model, interpret::State{run_of(model, {}).initial}, move),
                       doctest::Contains("context"), InternalFault);
}

TEST_CASE("an added hypothesis must be the one thing that is missing") {
  const Model model = sample_model("designs/hypothesis.orch", {{"GIVES", "2"}});
  CHECK(!outcome_of(model, {"ShowAddress", "Advise in false"}).breaks(Kind::reject_soundness));
  check_says(story_of(model, "reject_soundness", {"ShowAddress", "Advise in true"}),
             "no one unreliable hypothesis (Resident, PassportValid) is both needed and enough");
}

TEST_CASE("what is said is effective at once, and a denotation needs exactly one line") {
  const Model model = model_of(R"(
    neural llm { infer Say(n: 0..2) }
    orchestrator { var heard: bool = false  call Say { heard = effective(C) == positive } }
    spec { claim C  policy Say { says C when n >= 1  says nothing when n == 2 } }
    reachable told: heard)");
  CHECK(ends_in(model, "told", {"Say 1"}));
  CHECK(!ends_in(model, "told", {"Say 2"}));
  CHECK(!outcome_of(model, {"Say 1"}).breaks(Kind::denotation));
  check_says(story_of(model, "denotation", {"Say 0"}),
             "but none does.\n"
             "`n >= 1` is false, because n is 0.\n"
             "`n == 2` is false, because n is 0.");
  check_says(story_of(model, "denotation", {"Say 2"}),
             "but 2 do.\n"
             "It says C, because n is 2.\n"
             "It says nothing, because n is 2.");
  check_says(story_of(model, "accept_soundness", {"Say 1"}),
             "Say says C. C cannot be relied on:\n"
             "  - the model does not hold it yet, and would then rely on it without support (`unsupported_use`)\n"
             "What is so: C is not established (universal: neither), because no fact or rule gives C.");
}

TEST_CASE("a forgotten distinction breaks abstraction") {
  const Model model = sample_model("designs/forgetting.orch");
  CHECK(!ends_in(model, "abstraction", {}));
  check_says(story_of(model, "abstraction", {"Observe"}),
             "PictureStatus forgets a distinction: the rules give Candidate, but not Checked.");
}

TEST_CASE("a negative source fact denies all that its item means") {
  const Model model = model_of(R"(
    spec {
      claim A  claim B  claim C  item I { means A, B }
      universal { rule not A, not B -> C }  source { fact not I }
    }
    reachable concluded: source(C) == positive)");
  CHECK(ends_in(model, "concluded", {}));
  CHECK(!ends_in(model, "abstraction", {}));
}

TEST_CASE("a claim that is not reliable is told with its three bases") {
  const Model model = model_of(R"(
    world { var so: bool = true  step change { so = false } }
    service s { read Look()  write Act() }
    spec { claim A { holds when so  witnessed by Look }  claim B  universal { rule A -> B }  policy Act { requires B } })");
  check_says(story_of(model, "accept_soundness", {"Look", "change", "Act"}),
             "B is not reliable: nothing shows it to be true or false.\n"
             "What is so: B is not established (universal: neither), because\n"
             "  - the rule at m.orch:4 would give B, but lacks A\n"
             "  - `holds when` at m.orch:4 does not give A (so is false)\n"
             "What the source says: B is affirmed (source: positive), because\n"
             "  - A is witnessed: Look happened at step 1\n"
             "  - the inherited rule at m.orch:4 gives B from A\n"
             "What the model took it to say: B is affirmed (effective: positive), because");
}

TEST_CASE("rejecting a certified call breaks completeness") {
  const Model model = model_of(R"(
    service s { write Act() }
    spec { policy Act { allow never: false } }
    safeguard { check Act { reject unmet never } })");
  CHECK(interpret::tell(model, model.side_goals.at(0), run_of(model, {"Act"})).headline ==
        "the safeguard rejected a call that has its certificate");
}
