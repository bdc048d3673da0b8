#pragma once

#include <set>

#include "engine/engine.hpp"
#include "engine/ic3/frames.hpp"

namespace orcheck::engine {

/// With a limit, the path that it finds is a shortest one. After a proof the step solver has its lemmas too.
class Ic3 final : public Engine {
 public:
  explicit Ic3(StepSolver& step);

  Method method() const override { return Method::ic3; }
  Backend backend() const override { return step_.choice.backend; }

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

  EngineResult search(std::span<const Target> targets, std::int64_t work, int limit) override;
  int clear_depth() const override { return frames_.top() - (target_.on_step ? 0 : 1); }

  bool solve_in(std::vector<Term> frame, const std::vector<Term>& asymmetric, std::span<const Term> conditions,
                std::span<const Term> clause);
  bool can_hit(std::vector<Term> frame, const std::vector<Term>& asymmetric);
  Cube lifted(std::span<const Term> conditions);
  Cube predecessor_of(const Cube& cube);
  void enqueue(Cube cube, int successor, int level);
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
  /// How many lemmas the step solver had when they last failed to rule the target out.
  std::optional<std::size_t> lemmas_tried_;
  bool proof_is_symmetric_ = true;  ///< Whether the latest refutation rested on symmetric lemmas alone.
  std::vector<ProofObligation> obligations_;
  std::set<std::pair<int, int>> queue_;  ///< The level, and the obligation's number negated: newer ones come first.
  std::set<Cube> sums_tried_;
  boost::unordered_flat_map<Term, double> activity_;
};

}  // namespace orcheck::engine
