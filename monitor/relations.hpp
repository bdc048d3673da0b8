#pragma once

#include <set>

#include "monitor/partial_evaluator.hpp"

namespace orcheck::monitor {

/// A relation takes time in the square of the events, or worse, and is worked out anew for each call.
constexpr int most_related_events = 300;

/// The `cat` checks of a model, judged by the interpreter where the log has all that they read.
class Relations {
 public:
  explicit Relations(const Model& model);

  /// For each check, whether the step, which is not in the trace, breaks it. `blamed` gets the steps at fault.
  std::vector<Truth> broken_by(const PartialEvaluator& evaluator, int step,
                               std::vector<std::vector<int>>& blamed) const;

 private:
  void note_reads(const Expr& expr, const EventPairs* pairs);

  const Model& model_;
  std::set<std::pair<int, int>> read_fields_;  ///< Each with its event first.
  bool ranges_over_ids_ = false;
};

}  // namespace orcheck::monitor
