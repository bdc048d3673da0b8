#pragma once

#include <map>

#include "engine/unroller.hpp"
#include "scenarios/generate/goal_cone.hpp"
#include "solver/evaluator.hpp"

namespace orcheck::scenarios {

/// The runs of a cone as terms, and when one shows a goal. The system's own variables stand for the last step and the
/// state before it, so a solver hears of a goal once for runs of every length. `before` counts the earlier steps.
class Unrolling {
 public:
  /// With `selectors`, which are as for `engine::Unroller`, it serves only to find paths.
  explicit Unrolling(GoalCone& cone, std::vector<Term> selectors = {});

  /// That the earlier steps can be taken: a condition for each.
  std::vector<Term> steps(int before) { return unroller_.run(before); }
  /// That the last step starts where they end.
  Term joins(int before);
  Term shows(int number, int before, bool deciding);
  /// Without the steps that name no transition.
  Path path_in(Solver& solver, int before);

  /// Makes the values of all terms those of the path's first steps, as if step number `before` were the last.
  /// Says whether the earlier ones can be taken.
  bool load(const Path& path, int before);
  bool is_shown(int goal, int before, bool deciding);
  /// The path with the same actions and the least values for which `wanted` still holds.
  Path simplest(Path path, Term wanted, SolverChoice choice);

 private:
  Terms& terms() { return system_.terms; }
  bool holds(Term term) { return evaluator_.holds(term); }
  const std::vector<EventSource>& sources_at(int step);
  Term happens(const encode::Filter& filter, int step, bool rejected = false);
  Term spells(int number, int before);
  Term turns(const CoverageGoal::Turn& turn, int before);
  /// No solver can hold a variable without a bound, so its unrolled value takes its place.
  Term with_bounds(Term term, int before);
  /// The variables that a run is made of, in the order of `values_in`.
  std::vector<Term> choices(int before);

  GoalCone& cone_;
  System& system_;
  const CoverageGoals& goals_;
  engine::Unroller unroller_;
  Evaluator evaluator_;
  std::map<int, std::vector<EventSource>> sources_by_step_;
  std::map<int, Substitution> bounds_;
  std::map<int, Substitution> one_step_early_;
  std::vector<std::vector<std::vector<Term>>> spelt_;  ///< By goal, step, and how many letters have been seen.
};

}  // namespace orcheck::scenarios
