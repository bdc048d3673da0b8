#pragma once

#include "monitor/beliefs.hpp"
#include "monitor/safeguard_state.hpp"
#include "monitor/violations.hpp"

namespace orcheck::monitor {

/// Goes through one run. For each step in order: `reach`, `judge` as often as wanted, then `pass`.
class Judge {
 public:
  /// When a `read` starts to count for the calls after it.
  enum class Reads { once_answered, once_issued };

  Judge(const Rules& rules, const LoggedRun& run, Reads reads = Reads::once_answered);

  void reach(int step);
  std::vector<Violation> judge(int step, bool with_notes);
  void pass(int step);

  const PartialEvaluator& evaluator() const { return evaluator_; }
  /// The reads that were issued before the step in hand, and not yet answered when it was.
  std::vector<int> awaited() const;

 private:
  void record(int step);
  std::vector<Violation> broken_checks(int step);

  const Rules& rules_;
  const LoggedRun& run_;
  Reads reads_;
  LoggedHistory history_;
  Beliefs beliefs_;
  CatMonitor cat_monitor_;
  std::vector<Int> id_counts_;
  Storage storage_;
  SafeguardState safeguard_;
  int latest_handled_ = -1;
  PartialEvaluator evaluator_;
  std::set<std::pair<std::int64_t, int>> awaited_;  ///< By the time of the answer.
};

}  // namespace orcheck::monitor
