#pragma once

#include <functional>
#include <optional>

#include "model/model.hpp"
#include "model/run.hpp"

namespace orcheck::scenarios {

/// The number of steps after which a run has shown what is looked for, if it does. It is given only runs that replay.
using Shows = std::function<std::optional<int>(const Run&)>;

/// Drops steps from a run that shows something, until none can be dropped, and makes its values simple.
Run cut_down(const Model& model, Run run, const Shows& shows);

}  // namespace orcheck::scenarios
