#include "engine/step_solver.hpp"

#include <set>

#include "engine/solvers.hpp"

namespace orcheck {

StepSolver::StepSolver(System whole, std::span<const Term> conditions, Backend wanted, Pace& pace)
    : system(std::move(whole)),
      cone(cone_of(system, conditions)),
      start(at_start(system)),
      next(one_step_on(system, cone)),
      projection(system),
      symmetry(system, cone),
      choice(solver_for_states(wanted, cone)),
      solver(make_solver(system.terms, choice, pace)) {}

void StepSolver::learn(std::span<const Cube> unreachable) {
  std::set<Cube> cubes;
  for (const Cube& cube : unreachable) {
    if (!symmetric || cubes.contains(cube)) continue;
    const std::optional<std::vector<Cube>> orbit = symmetry.orbit(cube);
    symmetric = orbit.has_value();
    if (orbit) cubes.insert(orbit->begin(), orbit->end());
  }
  // The images of some cubes may rest on those of the others, so they come all together or not at all.
  if (!symmetric) cubes = {unreachable.begin(), unreachable.end()};
  for (const Cube& cube : cubes) {
    lemmas.push_back(!system.terms.all(cube));
    solver->add_clause(negated(cube));
  }
}

}  // namespace orcheck
