#pragma once

#include "interpret/explain/story.hpp"
#include "scenarios/value_json.hpp"

namespace orcheck::scenarios {

const char* name_of(Action::Kind kind);

/// A trace in format 1, or null. `params` are those of the `progress` that it refutes.
Json trace_json(const Model& written, const std::optional<interpret::Story>& story, bool shortest = false,
                const std::vector<Local>& params = {});

}  // namespace orcheck::scenarios
