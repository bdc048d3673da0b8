#pragma once

#include "solver/system.hpp"

// What both ways of checking liveness add to a system.

namespace orcheck {

/// Adds a variable that every transition updates alike.
void add_watcher(System& system, const StateVariable& variable, Term next);

struct Debt {
  Term owed;      ///< There has been a trigger, and no response at or after it.
  Term may_idle;  ///< That is so, and no fairness demand keeps the run going.
};

Debt track_debt(System& system, const Liveness& liveness);

}  // namespace orcheck
