#pragma once

#include "monitor/guard/live_run.hpp"

// What the handlers of the history's pending steps may make of the safeguard's variables.

namespace orcheck::monitor::guard {

/// Widens each variable to all that it may be after some of the steps, in any order. It is an abstract interpretation
/// over intervals, in which a step that adds to a number counts once. It takes the steps whose `may_come_last` is as
/// given, and leaves its changes to be undone.
void widen_for_calls_in_flight(LiveRun& run, bool coming_last);

/// Whether it holds after each sequence of some of the steps. It says no if there are too many to try.
bool holds_in_every_order(LiveRun& run, const std::function<bool()>& holds);

}  // namespace orcheck::monitor::guard
