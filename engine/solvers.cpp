#include "engine/solvers.hpp"

#include "solver/evaluator.hpp"

namespace orcheck::engine {
namespace {

/// Beyond this many values, arithmetic is easier to reason about than its circuits.
constexpr std::int64_t wide = 1 << 12;
constexpr std::int64_t wide_sum = 1 << 7;

Theory theory_for(const Cone& cone) { return has_wide_sums(cone) ? Theory::integers : Theory::bit_vectors; }

/// A clock or an `int` is in the cone of nearly everything, but seldom bears on a question.
SolverChoice layered_solver(Backend wanted, const Cone& cone, Backend skeleton) {
  SolverChoice choice = word_level_solver(wanted, cone);
  if (wanted == Backend::automatic && cone.starts_or_reads_unbounded) choice.skeleton = skeleton;
  return choice;
}

}  // namespace

SolverChoice solver_for_runs(Backend wanted, const Cone& cone) {
  if (cone.starts_or_reads_unbounded) return layered_solver(wanted, cone, linked_backends().front());
  return {wanted == Backend::automatic ? linked_backends().front() : wanted, theory_for(cone)};
}

SolverChoice solver_for_states(Backend wanted, const Cone& cone) {
  const bool adds_wide = wanted == Backend::automatic && cone.widest_sum > wide_sum;
  return cone.is_finite() && !adds_wide ? solver_for_runs(wanted, cone) : word_level_solver(wanted, cone);
}

SolverChoice solver_for_steps(Backend wanted, const Cone& cone) {
  if (!cone.is_finite()) return layered_solver(wanted, cone, Backend::builtin);
  return {wanted == Backend::automatic ? Backend::builtin : wanted, theory_for(cone)};
}

bool has_wide_sums(const Cone& cone) { return cone.widest_sum > wide_sum || cone.widest > wide; }

SolverChoice solver_for_sums(Backend wanted, const Cone& cone) {
  if (wanted == Backend::cadical) return solver_for_states(wanted, cone);
  return {word_level_solver(wanted, cone).backend, Theory::integers};
}

SolverChoice word_level_solver(Backend wanted, const Cone& cone) {
  return {word_level_backend(wanted), theory_for(cone)};
}

std::vector<Int> state_in(Solver& solver, const System& system, const Cone& cone) {
  std::vector<Int> state;
  for (const StateVariable& variable : system.state) {
    state.push_back(variable.initial.value_or(default_value(system.terms[variable.term])));
  }
  for (const int variable : cone.variables) state[variable] = solver.value(system.state[variable].term);
  return state;
}

std::vector<Int> inputs_in(Solver& solver, const System& system) {
  std::vector<Int> inputs;
  for (const Term input : system.inputs) inputs.push_back(solver.value(input));
  return inputs;
}

}  // namespace orcheck::engine
