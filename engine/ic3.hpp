#pragma once

#include <set>

#include "engine/projection.hpp"
#include "solver/solver.hpp"

namespace orcheck {

/// One step of a system, in a solver, with the lemmas known to hold in all reachable states.
/// Searches for different targets share it, so each starts from what the earlier ones have proved.
class StepSolver {
 public:
  StepSolver(System system, std::span<const Term> conditions, Backend wanted, Pace& pace);

  /// Adds a lemma that has been shown to be invariant.
  void learn(Term lemma);

  System system;
  Cone cone;
  Substitution start;
  Substitution next;
  Projection projection;
  SolverChoice choice;
  std::unique_ptr<Solver> solver;
  std::vector<Term> lemmas;
};

/// IC3 (Bradley; as Eén, Mishchenko and Brayton arrange it). Frame `k` holds lemmas that are true for `k` steps. States
/// that lead to the target are blocked frame by frame, until two frames agree or such a state is an initial one.
class Ic3 {
 public:
  Ic3(StepSolver& step, Target target);

  /// A path to the target, or nothing if there is none: the step solver has then learnt why.
  /// After `OutOfWork` it can be called again, and goes on where it was.
  std::optional<Path> run();

 private:
  struct Frame {
    Term active;
    std::vector<Cube> blocked;  ///< Those for which this is the last frame.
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
  bool propagate();

  StepSolver& step_;
  Terms& terms_;
  Solver& solver_;
  Target target_;
  std::vector<Frame> frames_;
  std::vector<Threat> threats_;
  std::set<std::pair<int, int>> queue_;  ///< The level, and the threat's number negated so that newer ones come first.
  boost::unordered_flat_map<Term, double> activity_;
};

}  // namespace orcheck
