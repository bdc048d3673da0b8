#pragma once

#include <map>
#include <set>

#include "model/log_block.hpp"
#include "monitor/violations.hpp"

namespace orcheck::monitor::guard {

/// A match of some query, which the history must be able to answer.
struct IndexedMatch {
  const Match* match = nullptr;
  int number = 0;  ///< The same in every process that has the same model.
};

/// What the verdicts of a model depend on: their cones of influence.
struct Cones {
  /// Throws `InputError` if a verdict can depend on what a guard cannot see.
  explicit Cones(const Rules& rules);

  /// By operation: the events that its verdict looks back at.
  std::vector<std::set<int>> looks_at;
  std::vector<std::set<int>> handlers_look_at;  ///< By event: those that queries in its handlers may match.
  std::vector<bool> is_kept;  ///< By event: whether a verdict or a handler looks back at it, or it has a handler.
  std::vector<std::vector<IndexedMatch>> matches_of;  ///< By event.
  std::map<const Match*, int> match_numbers;
  /// By event: a `log` line that takes a parameter from the result of a call, or asks it whether there is a step.
  std::vector<const LogLine*> awaits_result;
  bool uses_knowledge = false;
};

}  // namespace orcheck::monitor::guard
