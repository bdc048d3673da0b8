#pragma once

#include <memory>

#include "engine/ic3/step_solver.hpp"

namespace orcheck::engine {

/// The frames of IC3, in the step solver. Frame `k` is the lemmas at levels from `k` up, and holds for `k` steps.
///
/// A lemma is *symmetric* if it stands for all its images. Those have activation literals of their own, so that a core
/// shows whether a proof rested on them alone, and so holds of every image.
class Frames {
 public:
  struct Lemma {
    std::shared_ptr<const std::vector<Cube>> cubes;  ///< The first stands for all.
    bool symmetric = true;

    const Cube& cube() const { return cubes->front(); }
  };

  explicit Frames(StepSolver& step) : step_(step), levels_(1) {}

  int top() const { return static_cast<int>(levels_.size()) - 1; }
  void add_level() { levels_.emplace_back(); }
  const std::vector<Lemma>& lemmas_at(int level) const { return levels_[level].lemmas; }
  bool holds(const Lemma& lemma, int level) const;
  bool blocks(const Cube& cube, int level) const;
  /// Also removes the lemmas at this level and below that it subsumes.
  void add(const Lemma& lemma, int level);
  /// Replaces a symmetric lemma by one for each of its cubes.
  void separate(const Lemma& lemma, int level);

  /// The assumptions that stand for the frame: those for the symmetric lemmas, or those for the others.
  std::vector<Term> assumptions(int level, bool symmetric) const;
  /// Hands the lemmas above this level to the step solver, for good.
  void learn_above(int level);

 private:
  struct Activation {
    Term literal = true_term;
    std::size_t clauses = 0;
  };
  struct Level {
    std::vector<Lemma> lemmas;
    Activation symmetric;
    Activation asymmetric;

    Activation& activation(bool of_symmetric) { return of_symmetric ? symmetric : asymmetric; }
  };

  void assert_at(const Lemma& lemma, Level& level);
  void retire(Level& level);
  void drop_subsumed_clauses(Level& level);

  StepSolver& step_;
  std::vector<Level> levels_;
};

}  // namespace orcheck::engine
