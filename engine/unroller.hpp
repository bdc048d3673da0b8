#pragma once

#include <deque>

#include "solver/solver.hpp"
#include "solver/system.hpp"

namespace orcheck::engine {

/// The terms of a system at each step of a run. A state is a function of the first state and the inputs since, so
/// whatever the initial values decide folds away.
class Unroller {
 public:
  enum class From { initial_state, any_state };

  Unroller(System& system, const Cone& cone, From from);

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
  std::deque<Substitution> frames_;
  std::vector<std::vector<Term>> named_;  ///< By sort: the arguments so far.
  std::vector<Term> in_order_;            ///< By step.
};

}  // namespace orcheck::engine
