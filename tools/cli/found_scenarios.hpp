#pragma once

#include "scenarios/generate/scenarios.hpp"
#include "tools/cli/play_commands.hpp"

namespace orcheck::tools::cli {

struct FoundScenarios {
  Model model;
  scenarios::Scenarios scenarios;
};

/// Reads the model and looks for its scenarios, both within the timeout. In between, `vet` may refuse the model by
/// throwing, or say that no search is needed.
FoundScenarios scenarios_in_time(const ModelArgument& argument, const verify::CheckOptions& options,
                                 const std::function<bool(const Model&)>& vet);

}  // namespace orcheck::tools::cli
