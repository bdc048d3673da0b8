#include "engine/certify/induction_certifier.hpp"

#include "engine/kind.hpp"
#include "engine/solvers.hpp"
#include "support/errors.hpp"

namespace orcheck::engine {
namespace {

System without_symmetry(System system) {
  for (Sort& sort : system.sorts) sort.permutes_runs = false;
  return system;
}

/// The whole system, with the inputs that only the conditions read.
Cone whole_with(System& system, std::span<const Term> conditions) {
  std::vector<Term> everything(conditions.begin(), conditions.end());
  for (const StateVariable& variable : system.state) everything.push_back(variable.term);
  return cone_of(system, everything);
}

}  // namespace

InductionCertifier::InductionCertifier(System system, std::span<const Term> conditions, Backend wanted, Pace& pace)
    : system_(without_symmetry(std::move(system))),
      whole_(whole_with(system_, conditions)),
      base_(system_, whole_, Unroller::From::initial_state, pace),
      step_(system_, whole_, Unroller::From::any_state, pace) {
  std::vector<Term> asked(conditions.begin(), conditions.end());
  asked.push_back(whole_.possible);
  solver_ = make_solver(system_.terms, word_level_solver(wanted, cone_of(system_, asked)), pace);
}

void InductionCertifier::expect_impossible(const std::vector<Term>& conditions, const char* otherwise) {
  if (std::ranges::find(conditions, false_term) == conditions.end() && solver_->solve(conditions, {}))
    throw InternalFault(std::string("a proof failed its re-check: ") + otherwise);
}

void InductionCertifier::certify(const Target& target, int k) {
  for (int steps = 0; steps < k; ++steps)
    expect_impossible(base_.reaching({target.condition}, steps), "the base case has a counterexample");
  const std::vector<int> variables = cone_of(system_, {&target.condition, 1}).variables;
  expect_impossible(induction_step(system_, step_, variables, target, k), "the induction step has a counterexample");
}

}  // namespace orcheck::engine
