#pragma once

#include "monitor/beliefs.hpp"
#include "monitor/clock.hpp"
#include "monitor/relations.hpp"
#include "monitor/safeguard.hpp"

namespace orcheck::monitor {

/// A way in which an attempt breaks the specification, or may.
struct Violation {
  std::string_view failed;  ///< As in `Breach`.
  const Declaration* clause = nullptr;
  Location location;
  Unknown unknown;  ///< None if it is sure.
  Notes notes;
  bool is_verdict = false;  ///< Its location is a `reject`, and no clause.
};

/// What stays the same from run to run.
struct Rules {
  explicit Rules(const Model& judged, bool as_safeguard = false);

  const Model& model;
  bool by_safeguard;  ///< Its verdicts count, and not the specification.
  Relations relations;
  /// By event: whether it has rules, may change the world, and may do so where its `writes` do not allow it.
  std::vector<bool> has_rules;
  std::vector<bool> may_change_world;
  std::vector<bool> may_trespass;
};

/// Goes through one run. For each step in order: `reach`, `judge` as often as wanted, then `pass`.
class Judge {
 public:
  Judge(const Rules& rules, const LoggedRun& run);

  void reach(int step);
  std::vector<Violation> judge(int step, bool with_notes);
  void pass(int step);

  const PartialEvaluator& evaluator() const { return evaluator_; }
  /// The reads that were issued before the step in hand, and not yet answered when it was.
  std::vector<int> awaited() const;

 private:
  void record(int step);
  std::vector<Violation> verdict_on(int step, bool with_notes);

  const Rules& rules_;
  const LoggedRun& run_;
  TraceIndex trace_;
  Beliefs beliefs_;
  CatMonitor cat_monitor_;
  std::vector<Int> id_counts_;
  std::optional<Clock> clock_;
  std::optional<Safeguard> safeguard_;
  int latest_handled_ = -1;  ///< Of the steps that are no reads.
  PartialEvaluator evaluator_;
  std::set<std::pair<std::int64_t, int>> awaited_;  ///< By the time of the answer.
};

}  // namespace orcheck::monitor
