#include "engine/certify/certifier.hpp"

#include <doctest/doctest.h>

#include <numeric>
#include "engine/portfolio/search.hpp"
#include "engine/shorten.hpp"
#include "support/errors.hpp"

namespace orcheck {
namespace {

/// `n` starts at 0 and goes up in twos, or down by two, within 0..9.
struct Evens {
  Evens() {
    system.state = {{n, 0}};
    system.inputs = {terms.fresh_int({0, 1})};
    for (const int change : {2, -2}) {
      const Term next = terms.add(n, terms.number(change));
      system.transitions.push_back({terms.within(next, {0, 9}), {{0, terms.clamp(next, {0, 9})}}});
    }
  }
  void certify(const engine::Proof& proof, Term excluded) {
    const Writers writers = writers_of(system);
    engine::CaseSolver cases(Backend::automatic);
    engine::Certifier(system, writers, cases, Backend::automatic).certify(proof, excluded);
  }
  void certify(Term lemma, Term excluded) {
    std::vector<int> numbers(system.state.size());
    std::iota(numbers.begin(), numbers.end(), 0);
    certify(engine::extended(nullptr, {}, system, numbers, {&lemma, 1}), excluded);
  }

  System system;
  Terms& terms = system.terms;
  Term n = terms.fresh_int({0, 9});
  Term even = terms.is(terms.remainder(n, 2), 0);
};

}  // namespace

TEST_CASE_FIXTURE(Evens, "each part of an invariant proof is checked") {
  CHECK_NOTHROW(certify(even, terms.is(n, 5)));
  CHECK_THROWS_WITH_AS(certify(!even, terms.is(n, 4)), doctest::Contains("initial state"), InternalFault);
  CHECK_THROWS_WITH_AS(certify(!terms.is(n, 5), terms.is(n, 5)), doctest::Contains("a step breaks"), InternalFault);
  CHECK_THROWS_WITH_AS(certify(even, terms.is(n, 4)), doctest::Contains("allows"), InternalFault);
}

TEST_CASE_FIXTURE(Evens, "a lemma may not mention an input") {
  // With `n` going 0, 1, 2, this is kept by every step if the selector is read as the same before and after.
  const Term one = terms.is(n, 1);
  system.transitions = {{terms.is(n, 0), {{0, terms.number(1)}}}, {one, {{0, terms.number(2)}}}};
  const Term lemma = terms.and_of(!terms.is(n, 2), !terms.and_of(one, terms.is(system.selector(), 1)));
  CHECK_THROWS_WITH_AS(certify(lemma, terms.is(n, 2)), doctest::Contains("other than the state"), InternalFault);
}

TEST_CASE_FIXTURE(Evens, "an equality that is substituted is still checked") {
  const Term copy = terms.fresh_int({0, 9});
  system.state.push_back({copy, 0});
  system.transitions[0].updates.push_back({1, system.transitions[0].updates[0].value});
  const auto certify_copy = [&] { certify(terms.equal(n, copy), false_term); };
  CHECK_THROWS_WITH_AS(certify_copy(), doctest::Contains("a step breaks"), InternalFault);
  system.transitions[1].updates.push_back({1, system.transitions[1].updates[0].value});
  CHECK_NOTHROW(certify_copy());
}

TEST_CASE_FIXTURE(Evens, "both halves of a k-induction are checked") {
  const auto induct = [&](Term bad, int k) { certify(engine::InductionDepth{k}, bad); };
  CHECK_NOTHROW(induct(!even, 1));
  CHECK_THROWS_WITH_AS(induct(even, 1), doctest::Contains("base case"), InternalFault);
  CHECK_THROWS_WITH_AS(induct(terms.is(n, 8), 2), doctest::Contains("induction step"), InternalFault);
}

TEST_CASE_FIXTURE(Evens, "a step of a k-induction need not change every variable") {
  const Term flag = terms.fresh_bool();
  system.state.push_back({flag, 0});
  system.inputs = {terms.fresh_int({0, 2})};
  system.transitions.push_back({true_term, {{1, true_term}}});
  const Term bad = terms.and_of(flag, terms.is(n, 2));
  CHECK_THROWS_WITH_AS(certify(engine::InductionDepth{1}, bad), doctest::Contains("induction step"), InternalFault);
}

TEST_CASE_FIXTURE(Evens, "a proof outlives its search, and proves just what it was found for") {
  const Term five = terms.is(n, 5);
  const Term four = terms.is(n, 4);
  for (const auto choice : {engine::EngineChoice::ic3, engine::EngineChoice::k_induction}) {
    Cancellation cancellation(60, 1);
    const Term bad = choice == engine::EngineChoice::ic3 ? five : !even;
    const auto found = engine::search({{&system, {{0, {bad}}}}}, {{}}, {.engine = choice}, cancellation).at(0);
    REQUIRE(found.proofs.size() == 1);
    CHECK(found.proofs[0].condition == bad);
    CHECK_NOTHROW(certify(found.proofs[0].proof, bad));
    CHECK_THROWS_AS(certify(found.proofs[0].proof, four), InternalFault);
  }
}

TEST_CASE_FIXTURE(Evens, "a path is cut down until no step can go") {
  const Path path{{0}, {{0}, {1}, {0}, {0}, {1}, {0}, {0}}};
  CHECK(engine::shortened(system, {terms.is(n, 6)}, path).steps == decltype(path.steps){{0}, {0}, {0}});
}

}  // namespace orcheck
