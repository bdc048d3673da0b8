#pragma once

#include "solver/evaluator.hpp"
#include "solver/system.hpp"

namespace orcheck {

/// Plays a system on concrete values, one step at a time.
class Player {
 public:
  explicit Player(const System& system) : system_(system), evaluator_(system.terms) {}

  /// Values beyond the system's state variables, or inputs, are ignored.
  void start(const std::vector<Int>& state);
  void offer(const std::vector<Int>& inputs);
  /// Of the inputs on offer.
  bool possible() { return holds(offered().possible); }
  /// Applies their updates, and says whether anything changed.
  bool take();

  const std::vector<Int>& state() const { return state_; }
  bool holds(Term condition) { return evaluator_.holds(condition); }
  Evaluator& evaluator() { return evaluator_; }
  /// In the units of `Solver::work`.
  std::int64_t work() const { return evaluator_.operations() / 32; }

  /// Whether the path is a run that ends in the target.
  bool reaches(const Path& path, const Target& target);

 private:
  const Transition& offered() { return system_.transitions[evaluator_(system_.selector()).small()]; }

  const System& system_;
  Evaluator evaluator_;
  std::vector<Int> state_;
};

}  // namespace orcheck
