#pragma once

#include "interpret/evaluate.hpp"
#include "interpret/explain/story.hpp"

namespace orcheck::interpret {

/// Writes the headline and the remarks of a story whose last step, taken from `before`, breaks an obligation.
void explain_step(const Model& model, Goal::Kind obligation, const State& before, const Outcome& outcome, Story& story);

/// The reasons of a decision, such as `stale_witness Open(Order#1) by Ship(order: Order#1)`. The view is the attempt's.
std::string decision_text(const View& view, const Decision& decision);

}  // namespace orcheck::interpret
