#pragma once

#include "engine/engine.hpp"
#include "engine/unroller.hpp"

namespace orcheck::engine {

/// The runs from the initial states, in a solver. One unrolling serves all targets in the cone.
class BmcSolver {
 public:
  BmcSolver(System system, std::span<const Term> conditions, Backend wanted, bool inputs_are_bounded);

  Solver& solver() { return *solver_; }
  Backend backend() const { return choice_.backend; }
  /// A path of just this length to any of the targets, and the first that it reaches.
  std::optional<Counterexample> find(std::span<const Target> targets, int length);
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

class Bmc final : public Engine {
 public:
  /// No path is shorter than `first_length`.
  explicit Bmc(BmcSolver& runs, int first_length = 0) : runs_(runs), length_(first_length) {}

  Method method() const override { return Method::bmc; }
  Backend backend() const override { return runs_.backend(); }

 private:
  EngineResult search(std::span<const Target> targets, std::int64_t work, int limit) override;
  int clear_depth() const override { return length_ - 1; }

  BmcSolver& runs_;
  int length_;
};

}  // namespace orcheck::engine
