#pragma once

#include "engine/unroller.hpp"

namespace orcheck::engine {

/// The step of k-induction, as conditions that cannot all hold if it succeeds: from any state, `k` steps that miss the
/// target and then one state that hits it. Each step changes one of `variables`, the target's cone, as it does in a
/// shortest run. The unroller starts from any state.
std::vector<Term> induction_step(System& system, Unroller& unroller, const std::vector<int>& variables,
                                 const Target& target, int k);

}  // namespace orcheck::engine
