#pragma once

#include <memory>

#include "engine/engine.hpp"
#include "engine/unroller.hpp"

namespace orcheck::engine {

/// The runs from the initial states and from any state, in one solver that serves all targets in the cone.
struct InductionSolver {
  InductionSolver(System whole, std::span<const Term> conditions, Backend wanted);

  System system;
  Cone cone;
  SolverChoice choice;
  std::unique_ptr<Solver> solver;
  Unroller base;
  Unroller step;
};

/// It leaves paths to BMC, and gives up on a target that has one. Its limit is on `k`.
class KInduction final : public Engine {
 public:
  explicit KInduction(InductionSolver& runs) : runs_(runs) {}

  Method method() const override { return Method::k_induction; }
  Backend backend() const override { return runs_.choice.backend; }

 private:
  EngineResult search(std::span<const Target> targets, std::int64_t work, int limit) override;
  std::vector<Term> induction_step(Term condition);

  InductionSolver& runs_;
  int k_ = 0;
};

}  // namespace orcheck::engine
