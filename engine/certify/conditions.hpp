#pragma once

#include <deque>
#include <map>

#include "engine/certify/sums.hpp"
#include "solver/system.hpp"

namespace orcheck::engine {

/// The verification conditions of an inductive invariant, for a system that may be a first-order one. Each is a way for
/// the proof to fail, so none may have a solution. They are to be asked through `with_sums`.
class VerificationConditions {
 public:
  explicit VerificationConditions(System& system);

  /// That a state is an initial one, and that the lemma fails in it.
  Term start() { return start_(system_.initially); }
  Term broken_at_start(Term lemma) { return start_(negation(lemma)); }
  /// That the transition is taken, and that it leads from a state with the lemma to one without.
  Term step(int transition);
  Term broken_by(int transition, Term lemma);
  Term reached(Term condition) { return negation(!condition); }

  /// The condition for a solver that has these lemmas as facts, as `sums().abstracted` gives them.
  Term with_sums(Term condition, std::span<const Term> lemmas);
  SumTheory& sums() { return sums_; }

 private:
  Term negation(Term lemma);

  System& system_;
  Terms& terms_;
  Substitution start_;
  SumTheory sums_;
  std::deque<Rewriter> next_;  ///< By transition: reads a term in the state after it.
  std::map<Term, Term> negations_;
  std::map<std::pair<int, int>, Term> witnesses_;  ///< By sort and number.
};

}  // namespace orcheck::engine
