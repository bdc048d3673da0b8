#pragma once

#include "monitor/guard/live_history.hpp"
#include "monitor/guard/races.hpp"

namespace orcheck::monitor::guard {

/// Works out what the handlers of the history's pending steps may make of the safeguard's variables. Both ways leave
/// their changes to be undone.
struct InFlight {
  const PartialEvaluator& evaluator;
  LiveHistory& history;
  Storage& storage;
  Variables& variables;
  Races& races;
  Int handled_at;  ///< The latest time at which a handler has run.

  /// Widens each variable to all that it may be after some of the steps, in any order. It is an abstract
  /// interpretation over intervals, in which a step that adds to a number counts once. It takes the steps whose
  /// `may_come_last` is as given.
  void widen(bool coming_last);
  /// Whether it holds after each sequence of some of the steps. It says no if there are too many to try.
  bool holds_in_every_order(const std::function<bool()>& holds);
};

}  // namespace orcheck::monitor::guard
