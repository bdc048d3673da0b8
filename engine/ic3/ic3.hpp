#pragma once

#include <set>

#include "engine/ic3/frames.hpp"

namespace orcheck::engine {

/// IC3 (Bradley, 2011; as Eén, Mishchenko and Brayton, 2011, arrange it). States that lead to the target are blocked
/// frame by frame, until two frames agree or such a state is an initial one.
class Ic3 {
 public:
  Ic3(StepSolver& step, Target target);

  /// A path to the target, or nothing if there is none: the step solver has then learnt why.
  /// After `OutOfWork` it can be called again, and goes on where it was.
  std::optional<Path> run();
  /// The same for a shortest path. There is none either if all of up to `limit` steps are ruled out.
  std::optional<Path> run_to(int limit);
  /// Goes on with a target that implies the old one.
  void narrow(Term condition);
  /// No path of up to this many steps reaches the target.
  int clear_depth() const { return frames_.top() - (target_.on_step ? 0 : 1); }

 private:
  /// States from which a step leads to the states of `successor`, or that are in the target.
  struct ProofObligation {
    Cube cube;
    int successor = -1;
  };

  /// Two bounds, and the literal that adds them up.
  struct Sum {
    Term first;
    Term second;
    Term literal;
  };

  bool solve_in(std::vector<Term> frame, const std::vector<Term>& asymmetric, std::span<const Term> conditions,
                std::span<const Term> clause);
  bool can_hit(std::vector<Term> frame, const std::vector<Term>& asymmetric);
  Cube lifted(std::span<const Term> conditions);
  Cube predecessor_of(const Cube& cube);
  void enqueue(Cube cube, int successor, int level);
  std::optional<Path> search(std::optional<int> limit);
  std::optional<Path> block_obligations(bool finds_longer);
  Path path_from(int obligation);

  bool meets_start(const Cube& cube);
  bool is_relatively_inductive(Cube& cube, int level);
  bool widen(Cube& cube, Cube wider, int level);
  int block(Cube cube, int level, bool blocks_ctgs);
  void add_lemma(const Cube& cube, int level);
  bool propagate();

  void generalise(Cube& cube, int level, bool blocks_ctgs);
  void drop_literals(Cube& cube, int level, bool blocks_ctgs);
  bool block_ctg(const Cube& cube, int level);
  std::vector<Sum> sums_in(const Cube& cube);
  bool block_by_sum(const Cube& cube);
  void combine_bounds(Cube& cube, int level);
  void loosen(Cube& cube, Term literal, int level);

  StepSolver& step_;
  Terms& terms_;
  Solver& solver_;
  Target target_;
  Frames frames_;
  std::optional<std::size_t>
      lemmas_tried_;                ///< How many the step solver had when they last failed to rule the target out.
  bool proof_is_symmetric_ = true;  ///< Whether the latest refutation rested on symmetric lemmas alone.
  std::vector<ProofObligation> obligations_;
  std::set<std::pair<int, int>> queue_;  ///< The level, and the obligation's number negated: newer ones come first.
  std::set<Cube> sums_tried_;
  boost::unordered_flat_map<Term, double> activity_;
};

}  // namespace orcheck::engine
