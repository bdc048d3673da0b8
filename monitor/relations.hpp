#pragma once

#include <set>

#include "monitor/cat_monitor.hpp"
#include "monitor/logged_history.hpp"
#include "monitor/partial_evaluator.hpp"

namespace orcheck::monitor {

/// A check that is not causal takes time in the square of the events, or worse, and is worked out anew for each call.
constexpr int most_related_events = 300;

/// The `cat` checks of a model, where the log has all that they read. The interpreter judges those that have no
/// monitor.
class Relations {
 public:
  explicit Relations(const Model& model);

  /// For each check, whether the step, which is not in the trace, breaks it. `blamed` gets the steps at fault.
  std::vector<Truth> broken_by(const PartialEvaluator& evaluator, LoggedHistory& history, CatMonitor& monitor, int step,
                               std::vector<std::vector<int>>& blamed) const;

  const std::vector<Causality>& causality() const { return causality_; }

 private:
  Unknown lacks_of(const LoggedStep& step) const;
  void catch_up(LoggedHistory& history, CatMonitor& monitor) const;
  /// Of the type that a binder goes through.
  void note_ids(const Type& type);
  void note_reads(const Expr& expr, const EventPairs* pairs);

  const Model& model_;
  std::vector<Causality> causality_;
  std::set<std::pair<int, int>> read_fields_;  ///< Each with its event first.
  bool ranges_over_ids_ = false;
  Unknown open_type_;  ///< If it ranges over one.
};

}  // namespace orcheck::monitor
