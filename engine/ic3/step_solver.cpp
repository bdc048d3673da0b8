#include "engine/ic3/step_solver.hpp"

#include <set>

#include "solver/walk.hpp"

namespace orcheck::engine {

StepSolver::StepSolver(const Slice& slice, std::span<const Term> equalities, const SearchOptions& options,
                       Choose choose)
    : system(slice.system),
      reductions(options.reductions),
      cone(cone_of(system, slice.conditions)),
      start(at_start(system)),
      next(one_step_on(system, cone)),
      lifting(system, reductions),
      symmetry(system, cone.variables),
      choice(choose(options.backend, cone)),
      solver(make_solver(system.terms, choice)),
      numbers_(slice.variables),
      invariant_(extended(nullptr, {}, system, numbers_, equalities)) {
  for (int index = 0; index < std::ssize(system.transitions); ++index) {
    const Transition& transition = system.transitions[index];
    possible_if_taken_.push_back(system.terms.implies(system.terms.is(system.selector(), index), transition.possible));
    for (const Update& update : transition.updates) writers_[system.state[update.variable].term].push_back(index);
  }
}

void StepSolver::learn(std::span<const Cube> unreachable) {
  std::set<Cube> cubes;
  bool symmetric = asymmetric == true_term;
  for (const Cube& cube : unreachable) {
    if (!symmetric || cubes.contains(cube)) continue;
    const std::optional<std::vector<Cube>> orbit = symmetry.orbit(cube);
    symmetric = orbit.has_value();
    met_large_orbit = met_large_orbit || !symmetric;
    if (orbit) cubes.insert(orbit->begin(), orbit->end());
  }
  // The images of some cubes may rest on those of the others, so they come all together or not at all.
  if (!symmetric) cubes = {unreachable.begin(), unreachable.end()};
  add_lemmas(std::vector(cubes.begin(), cubes.end()), symmetric);
}

void StepSolver::add_lemmas(std::span<const Cube> unreachable, bool symmetric) {
  for (const Cube& cube : unreachable) {
    lemmas.push_back(!system.terms.all(cube));
    if (symmetric) {
      solver->add_clause(negated(cube));
      continue;
    }
    if (asymmetric == true_term) asymmetric = system.terms.fresh_bool();
    solver->add_clause_under(asymmetric, negated(cube));
  }
}

void StepSolver::assume(Term in_slice, Term in_whole) {
  solver->add(in_slice);
  newly_assumed_.push_back(in_whole);
  ++assumed;
}

Invariant StepSolver::invariant() {
  const auto fresh = std::span(lemmas).subspan(std::exchange(lemmas_in_invariant_, lemmas.size()));
  if (fresh.empty() && newly_assumed_.empty()) return invariant_;
  return invariant_ = extended(invariant_, std::exchange(newly_assumed_, {}), system, numbers_, fresh);
}

const std::vector<int>& StepSolver::writers_of(Term literal) {
  if (const auto known = writers_.find(literal.positive()); known != writers_.end()) return known->second;
  std::set<int> found;
  for (const Term variable : variables_in(system.terms, literal)) {
    if (writers_.contains(variable)) found.insert(writers_.at(variable).begin(), writers_.at(variable).end());
  }
  return writers_[literal.positive()] = {found.begin(), found.end()};
}

Term StepSolver::possible_into(const Cube& cube) {
  std::vector<Term> parts;
  for (const Term literal : cube) {
    for (const int writer : writers_of(literal)) parts.push_back(possible_if_taken_[writer]);
  }
  return system.terms.all(parts);
}

}  // namespace orcheck::engine
