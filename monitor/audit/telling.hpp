#pragma once

#include "monitor/judge.hpp"

namespace orcheck::monitor {

/// The story of the step in hand: its sure violations or, given a cause, those that are undecided for it.
Telling tell_step(Judge& judge, int step, Unknown cause = {});

}  // namespace orcheck::monitor
