// Bounded model checking (Biere, Cimatti, Clarke and Zhu, 1999): asks a solver for a run of each length in turn, so the
// first that it finds is a shortest one. It proves nothing. A path is replayed, and a clear depth rests on the
// unrolling.

#include "engine/bmc.hpp"

#include <utility>

#include "engine/assignment.hpp"
#include "engine/solvers.hpp"
#include "solver/evaluator.hpp"
#include "solver/walk.hpp"
#include "support/errors.hpp"

namespace orcheck::engine {

BmcSolver::BmcSolver(System system, std::span<const Term> conditions, Backend wanted, bool inputs_are_bounded)
    : system_(std::move(system)),
      cone_(cone_of(system_, conditions)),
      unroller_(system_, cone_, Unroller::From::initial_state),
      choice_(inputs_are_bounded ? solver_for_runs(wanted, cone_) : solver_for_states(wanted, cone_)),
      solver_(make_solver(system_.terms, choice_)) {}

EngineResult Bmc::search(std::span<const Target> targets, std::int64_t work, int limit) {
  runs_.solver().allow(work);
  for (; length_ <= limit; ++length_) {
    if (std::optional<Counterexample> found = runs_.find(targets, length_)) return {{std::move(*found)}};
  }
  return {};
}

std::optional<Counterexample> BmcSolver::find(std::span<const Target> targets, int length) {
  const std::vector<Term> conditions = unroller_.reaching(any_of(system_.terms, targets), length);
  if (std::ranges::find(conditions, false_term) != conditions.end() || !solver_->solve(conditions, {}))
    return std::nullopt;
  Path path = unroller_.path(*solver_, length);
  // The solver's model decides. A condition on states may read guesses, which the path does not hold.
  Evaluator model(system_.terms);
  const auto reached = std::ranges::find_if(targets, [&](const Target& target) {
    const Term condition = unroller_.at(target.condition, length - (target.on_step ? 1 : 0));
    for (const Term variable : variables_in(system_.terms, condition)) model.set(variable, solver_->value(variable));
    return model.holds(condition);
  });
  if (reached == targets.end()) throw InternalFault("a trace that a solver gave does not replay");
  return Counterexample{static_cast<int>(reached - targets.begin()), std::move(path)};
}

Path BmcSolver::simplest(const Target& target, Path path) {
  std::vector<Term> variables;
  std::vector<Int*> places;  // Of each variable's value, in the path.
  for (int step = 0; step < path.length(); ++step) {
    for (const int input : cone_.inputs) {
      variables.push_back(unroller_.at(system_.inputs[input], step));
      places.push_back(&path.steps[step][input]);
    }
  }
  for (const int index : cone_.variables) {
    if (system_.state[index].initial) continue;
    variables.push_back(system_.state[index].term);
    places.push_back(&path.initial[index]);
  }
  const std::vector<Term> conditions = unroller_.reaching(target, path.length());
  for (const Term condition : conditions) solver_->add(condition);

  Assignment assignment(system_.terms, variables);
  for (std::size_t index = 0; index < variables.size(); ++index) assignment.set(variables[index], *places[index]);
  assignment.minimise(*solver_, system_.terms.all(conditions));
  for (std::size_t index = 0; index < variables.size(); ++index) *places[index] = assignment(variables[index]);
  return path;
}

}  // namespace orcheck::engine
