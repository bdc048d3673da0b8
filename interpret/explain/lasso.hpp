#pragma once

#include "interpret/explain/story.hpp"
#include "interpret/state.hpp"

namespace orcheck::interpret {

/// Checks that a run, with its loop repeated for ever, is fair and breaks a `progress` property, and writes the
/// headline and the remarks of its story. `states` are the initial state and the one after each move. Throws
/// `InternalFault`.
void explain_lasso(const Model& model, const Goal& goal, std::vector<State> states, Story& story);

}  // namespace orcheck::interpret
