#pragma once

#include "solver/system.hpp"

namespace orcheck::engine {

/// A system whose target is reached by a lasso: a run, and then a loop that can be repeated for ever.
struct LivenessToSafety {
  System system;
  Target target;
  Term looping;
  Term closed;
};

/// The terms whose cone a loop has to bring back.
std::vector<Term> read_by_lasso(const System& system, const Liveness& liveness);

/// Without `compare_counters`, a loop need not bring back what is unbounded: every endless run then has one, but not
/// every loop can be repeated.
LivenessToSafety liveness_to_safety(System system, const Liveness& liveness, bool compare_counters);

/// The step to which a path to the target returns, or its length if it idles.
int loop_start(const LivenessToSafety& lasso, const Path& path);

}  // namespace orcheck::engine
