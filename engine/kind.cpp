// k-induction (Sheeran, Singh and Stålmarck, 2000): a target is out of reach if no run of fewer than k steps meets it,
// and no k steps from any state avoid it and then meet it. Each step is required to change the target's cone. That is
// sound, since a shortest run to the target has no other steps.

#include "engine/kind.hpp"

#include "engine/solvers.hpp"

namespace orcheck::engine {

InductionSolver::InductionSolver(System whole, std::span<const Term> conditions, Backend wanted)
    : system(std::move(whole)),
      cone(cone_of(system, conditions)),
      choice(solver_for_states(wanted, cone)),
      solver(make_solver(system.terms, choice)),
      base(system, cone, Unroller::From::initial_state),
      step(system, cone, Unroller::From::any_state) {}

EngineResult KInduction::search(std::span<const Target> targets, std::int64_t work, int limit) {
  const Term condition = any_of(runs_.system.terms, targets).condition;
  Solver& solver = *runs_.solver;
  solver.allow(work);
  for (; k_ <= limit; ++k_) {
    if (solver.solve(induction_step(condition), {})) continue;
    for (int steps = 0; steps < k_; ++steps) {
      if (solver.solve(runs_.base.reaching({condition}, steps), {})) return {.has_given_up = true};
    }
    return {.proof = InductionDepth{k_}};
  }
  return {};
}

/// Conditions that cannot all hold if the step succeeds.
std::vector<Term> KInduction::induction_step(Term condition) {
  System& system = runs_.system;
  Unroller& unroller = runs_.step;
  const std::vector<int> variables = cone_of(system, {&condition, 1}).variables;
  std::vector<Term> conditions = unroller.run(k_);
  for (int step = 0; step < k_; ++step) {
    std::vector<Term> unchanged;
    for (const int variable : variables) {
      const Term term = system.state[variable].term;
      const Term before = unroller.at(term, step);
      unchanged.push_back(system.terms.equal(before, unroller.at(term, step + 1)));
    }
    conditions.push_back(!system.terms.all(unchanged));
    conditions.push_back(!unroller.at(condition, step));
  }
  conditions.push_back(unroller.at(condition, k_));
  return conditions;
}

}  // namespace orcheck::engine
