#pragma once

#include "solver/system.hpp"

// What both ways of checking liveness add to a system.

namespace orcheck::engine {

/// Adds a variable that every transition updates alike.
void add_monitor(System& system, const StateVariable& variable, Term next);

struct PendingMonitor {
  Term is_pending;  ///< There has been a trigger, and no response at or after it.
  Term may_idle;    ///< That is so, and no fairness demand keeps the run going.
};

PendingMonitor add_pending_monitor(System& system, const Liveness& liveness);

}  // namespace orcheck::engine
