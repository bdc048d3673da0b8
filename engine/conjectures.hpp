#pragma once

#include "engine/step_solver.hpp"

namespace orcheck {

/// Guesses arithmetic invariants from random runs, and has the step solver learn those that hold together (Houdini, by
/// Flanagan and Leino). IC3 would have to find `spent == paid` value by value. Says whether anything was learnt.
/// It gives up, having learnt nothing, after about this much work.
bool prove_conjectures(StepSolver& step, std::span<const Term> targets, Backend wanted, std::int64_t work, Pace& pace);

/// Whether the cone has an integer with so many values that this is better done before IC3 starts.
bool has_wide_state(const System& system, const Cone& cone);

}  // namespace orcheck
