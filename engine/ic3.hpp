#pragma once

#include <set>

#include "engine/step_solver.hpp"

namespace orcheck {

/// IC3 (Bradley; as Eén, Mishchenko and Brayton arrange it). Frame `k` holds lemmas that are true for `k` steps. States
/// that lead to the target are blocked frame by frame, until two frames agree or such a state is an initial one.
class Ic3 {
 public:
  Ic3(StepSolver& step, Target target);

  /// A path to the target, or nothing if there is none: the step solver has then learnt why.
  /// After `OutOfWork` it can be called again, and goes on where it was.
  std::optional<Path> run();

 private:
  /// A cube and its images. The first stands for all.
  using Orbit = std::vector<Cube>;
  struct Frame {
    Term active;
    std::vector<Orbit> blocked;  ///< Those for which this is the last frame.
  };
  /// States from which the inputs lead to the states of `successor`, or to the target.
  struct Threat {
    Cube cube;
    std::vector<Int> inputs;
    int successor = -1;
  };

  int top() const { return static_cast<int>(frames_.size()) - 1; }
  std::vector<Term> frame(int level) const;
  int threat_in_model(std::span<const Term> conditions, int successor);
  std::optional<Path> block_threats();
  Path path_from(int threat);

  bool meets_start(const Cube& cube);
  std::vector<Term> entering(const Cube& cube);
  bool can_enter(Cube& cube, int level);
  bool is_blocked(const Cube& cube, int level) const;
  void generalise(Cube& cube, int level);
  void loosen(Cube& cube, Term literal, int level);
  void block(const Cube& cube, int level);
  void give_up_symmetry();
  bool propagate();

  StepSolver& step_;
  Terms& terms_;
  Solver& solver_;
  Target target_;
  bool symmetric_ = true;  ///< Whether the frames hold their own images.
  std::vector<Frame> frames_;
  std::vector<Threat> threats_;
  std::set<std::pair<int, int>> queue_;  ///< The level, and the threat's number negated so that newer ones come first.
  boost::unordered_flat_map<Term, double> activity_;
};

}  // namespace orcheck
