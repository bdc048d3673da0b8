#pragma once

#include "engine/options.hpp"
#include "scenarios/tally.hpp"
#include "support/cancellation.hpp"

namespace orcheck::scenarios {

/// That a run reaches the point.
Goal goal_for(const Model& model, const TestPoint& point);

Shortfall find_shortfall(const Model& model, const Tally& tally, engine::SearchOptions options,
                         Cancellation& cancellation);

}  // namespace orcheck::scenarios
