#include "engine/certify/certifier.hpp"

#include <doctest/doctest.h>

#include "engine/certify/induction_certifier.hpp"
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
  void certify(Term lemma, Term excluded) {
    const Writers writers = writers_of(system);
    engine::CaseSolver cases(Backend::automatic, pace);
    engine::Certifier certifier(system, writers, terms, {{n, 0}}, cases, Backend::automatic, pace);
    certifier.certify_lemmas({&lemma, 1});
    certifier.certify_exclusion(excluded);
  }

  System system;
  Terms& terms = system.terms;
  Term n = terms.fresh_int({0, 9});
  Term even = terms.is(terms.remainder(n, 2), 0);
  Pace pace;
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
  const auto certify_copy = [&] {
    const Writers writers = writers_of(system);
    engine::CaseSolver cases(Backend::automatic, pace);
    engine::Certifier(system, writers, terms, {{n, 0}, {copy, 1}}, cases, Backend::automatic, pace)
        .certify_lemmas(std::array{terms.equal(n, copy)});
  };
  CHECK_THROWS_WITH_AS(certify_copy(), doctest::Contains("a step breaks"), InternalFault);
  system.transitions[1].updates.push_back({1, system.transitions[1].updates[0].value});
  CHECK_NOTHROW(certify_copy());
}

TEST_CASE_FIXTURE(Evens, "both halves of a k-induction are checked") {
  const auto induct = [&](Term bad, int k) {
    engine::InductionCertifier(system, {&bad, 1}, Backend::automatic, pace).certify({bad}, k);
  };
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
  CHECK_THROWS_WITH_AS(engine::InductionCertifier(system, {&bad, 1}, Backend::automatic, pace).certify({bad}, 1),
                       doctest::Contains("induction step"), InternalFault);
}

TEST_CASE_FIXTURE(Evens, "a path is cut down until no step can go") {
  const Path path{{0}, {{0}, {1}, {0}, {0}, {1}, {0}, {0}}};
  CHECK(engine::shortened(system, {terms.is(n, 6)}, path, pace).steps == decltype(path.steps){{0}, {0}, {0}});
}

}  // namespace orcheck
