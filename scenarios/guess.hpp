#pragma once

#include <functional>
#include <vector>

#include "interpret/outcome.hpp"

namespace orcheck::scenarios {

/// Asks for the values that it needs, and gives how far from its aim they lead: 0 is there.
using GuessTrial = std::function<int(const interpret::Choose&)>;

/// Tries `first`, then changes one value at a time, going on from the closest so far, until a trial gives 0 or none
/// is left to make. `hints` are tried before the other values of a type. Gives false if it gave up for lack of trials.
bool guess(const GuessTrial& trial, const interpret::Choose& first, const std::vector<Value>& hints, int most_trials);

}  // namespace orcheck::scenarios
