#include "engine/certifier.hpp"

#include "base/errors.hpp"
#include "engine/induction.hpp"
#include "engine/solvers.hpp"

namespace orcheck {

Certifier::Certifier(System system, std::span<const Term> conditions, Backend wanted, Pace& pace)
    : system_(std::move(system)),
      whole_(whole_of(system_)),
      start_(at_start(system_)),
      next_(one_step_on(system_, whole_)),
      pace_(pace) {
  for (Sort& sort : system_.sorts) sort.permutes_runs = false;
  std::vector<Term> asked(conditions.begin(), conditions.end());
  asked.push_back(whole_.possible);
  solver_ = make_solver(system_.terms, word_level_solver(wanted, cone_of(system_, asked)), pace);
}

void Certifier::expect_impossible(const std::vector<Term>& conditions, const char* otherwise) {
  if (std::ranges::find(conditions, never) == conditions.end() && solver_->solve(conditions, {})) {
    throw InternalFault(std::string("a proof failed its re-check: ") + otherwise);
  }
}

void Certifier::certify_invariant(const Terms& source, std::span<const Term> lemmas) {
  Substitution import(source, system_.terms);
  std::vector<Term> parts;
  for (const Term lemma : lemmas) parts.push_back(import(lemma));
  const Term invariant = system_.terms.all(parts);
  // The lemmas that the solver already has hide no initial state: each of those meets them.
  expect_impossible({start_(system_.initially), !start_(invariant)}, "an initial state breaks its invariant");
  solver_->add(invariant);
  expect_impossible({whole_.possible, !next_(invariant)}, "a step breaks its invariant");
}

void Certifier::certify_excluded(std::span<const Term> conditions) {
  expect_impossible({system_.terms.any(conditions)}, "its invariant allows a counterexample");
}

void Certifier::certify_induction(const Target& target, int k) {
  Unroller base(system_, whole_, Unroller::From::initial_state, pace_);
  for (int steps = 0; steps < k; ++steps) {
    expect_impossible(base.reaching({target.condition}, steps), "the base case has a counterexample");
  }
  const std::vector<int> variables = cone_of(system_, {&target.condition, 1}).variables;
  Unroller step(system_, whole_, Unroller::From::any_state, pace_);
  expect_impossible(induction_step(system_, step, variables, target, k), "the induction step has a counterexample");
}

}  // namespace orcheck
