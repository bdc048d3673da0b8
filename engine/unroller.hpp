#pragma once

#include <deque>

#include "solver/solver.hpp"
#include "solver/system.hpp"

namespace orcheck::engine {

/// The terms of a system at each step of a run. A state is a function of the first state and the inputs since, so
/// whatever the initial values decide folds away.
class Unroller {
 public:
  /// In a `separate_initial_state`, not even the first step has the system's own variables.
  enum class From { initial_state, separate_initial_state, any_state };

  /// `selectors` take the place of the selector in the first steps. One that names no transition changes nothing.
  Unroller(System& system, const Cone& cone, From from, std::vector<Term> selectors = {});

  /// `term` as it is after `steps` steps, with the inputs of the step that follows.
  Term at(Term term, int steps);
  /// That a run of this length exists: a condition for each step.
  std::vector<Term> run(int length);
  /// That a run of this length ends in the target.
  std::vector<Term> reaching(const Target& target, int length);
  Path path(Solver& solver, int length);

 private:
  void add_frame();
  void add_inputs();

  System& system_;
  const Cone& cone_;
  From from_;
  std::vector<Term> selectors_;
  std::deque<Substitution> frames_;
  std::vector<std::vector<Term>> named_;  ///< By sort: the arguments so far.
  std::vector<Term> in_order_;            ///< By step.
};

}  // namespace orcheck::engine
