#pragma once

#include "engine/ic3/step_solver.hpp"

namespace orcheck::engine {

/// Has the step solver learn the arithmetic invariants that it can guess and prove.
class Houdini {
 public:
  Houdini(StepSolver& step, std::span<const Term> targets, Backend wanted);
  ~Houdini();

  /// Goes on for about this much work, and says whether that ended with something learnt.
  bool prove(std::int64_t work);

 private:
  class Candidates;

  StepSolver& step_;
  std::unique_ptr<Candidates> candidates_;
  std::unique_ptr<Solver> solver_;  ///< Null once it is done.
};

/// Whether the cone has an integer with so many values that this is better done before IC3 starts.
bool has_wide_state(const System& system, const Cone& cone);

}  // namespace orcheck::engine
