#pragma once

#include "engine/unroller.hpp"

namespace orcheck::engine {

/// Bounded model checking: asks for runs of one length at a time. One unrolling serves all targets in the cone.
class Bmc {
 public:
  Bmc(System system, std::span<const Term> conditions, Backend wanted, bool inputs_are_bounded, Pace& pace);

  Solver& solver() { return *solver_; }
  Backend backend() const { return choice_.backend; }
  std::optional<Path> find(const Target& target, int length);
  /// A path to any of the targets, which are all of a step or all of a state, and the first that it reaches.
  std::optional<std::pair<Path, int>> find_any(std::span<const Target> targets, int length);
  /// Among the runs of the path's length, the first in the order of its inputs, as far as the solver's allowance goes:
  /// earlier transitions and smaller arguments come first. The object is good for nothing else afterwards.
  Path simplest(const Target& target, Path path);

 private:
  System system_;
  Cone cone_;
  Unroller unroller_;
  SolverChoice choice_;
  std::unique_ptr<Solver> solver_;
};

}  // namespace orcheck::engine
