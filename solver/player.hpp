#pragma once

#include <map>
#include <memory>

#include "solver/evaluator.hpp"
#include "solver/system.hpp"

namespace orcheck::inline solver {

/// Plays a system on concrete values, one step at a time.
class Player {
 public:
  /// For `many` steps it pays to specialise each transition to the name that it is given, which then touches a few
  /// variables and not all.
  enum class Steps { few, many };
  explicit Player(const System& system, Steps steps = Steps::few);

  /// Values beyond the system's state variables, or inputs, are ignored.
  void start(const std::vector<Int>& state);
  void offer(const std::vector<Int>& inputs);
  /// Of the inputs on offer.
  bool possible() { return evaluator_.holds(offered().possible); }
  /// Applies their updates, and says whether anything changed.
  bool take();

  const std::vector<Int>& state() const { return state_; }
  /// The variables that the last step changed, with their old values.
  const std::vector<std::pair<int, Int>>& changes() const { return changes_; }
  bool holds(Term condition) { return evaluator_.holds(condition); }
  Evaluator& evaluator() { return evaluator_; }
  /// In the units of `Solver::work`. Making the transitions for a name goes through the whole state.
  std::int64_t work() const { return evaluator_.operations() / 32 + std::ssize(by_name_) * std::ssize(state_) / 8; }

  /// Whether the path is a run that ends in the target.
  bool reaches(const Path& path, const Target& target);

 private:
  const Transition& offered();
  const std::vector<Transition>& specialised();

  const System& system_;
  int key_input_;
  std::unique_ptr<Terms> own_terms_;  ///< Only when it specialises.
  Evaluator evaluator_;
  std::vector<Int> state_;
  std::vector<std::pair<int, Int>> changes_;
  std::map<Int, std::vector<Transition>> by_name_;
};

}  // namespace orcheck::inline solver
