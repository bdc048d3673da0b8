#pragma once

#include "scenarios/random_run.hpp"
#include "scenarios/scenario.hpp"

namespace orcheck::scenarios {

/// A run that is made one step at a time, and can be taken back. The model must outlive it.
class Walk {
 public:
  /// Starts in a random initial state. Throws `InputError` if it finds none.
  Walk(const Model& model, std::uint64_t seed);

  const interpret::Story& story() const { return story_; }
  const interpret::State& state() const { return states_.back(); }
  RandomRuns& dice() { return dice_; }
  /// The last step was faulty, and led to no state.
  bool has_failed() const { return !story_.steps.empty() && story_.steps.back().faulty; }

  void take(TakenMove taken);
  /// False if no step can be taken.
  bool take_random();
  /// False at the start.
  bool undo();

  /// A sentence for each goal that was first broken or reached at step `from` or later.
  std::vector<std::string> findings(int from = 0) const;

 private:
  void note_goals(const interpret::Outcome* outcome);

  const Model& model_;
  RandomRuns dice_;
  interpret::Story story_;
  std::vector<interpret::State> states_;
  std::vector<std::pair<int, const Goal*>> met_;  ///< With the step, in order.
};

}  // namespace orcheck::scenarios
