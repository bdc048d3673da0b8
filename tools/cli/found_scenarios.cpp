#include "tools/cli/found_scenarios.hpp"

namespace orcheck::tools::cli {

FoundScenarios scenarios_in_time(const ModelArgument& argument, const verify::CheckOptions& options,
                                 std::function<bool(const Model&)> vet) {
  const auto job = [argument, vet = std::move(vet)](const OptionsNow& now,
                                                    const verify::Interim<FoundScenarios>& hand_in) {
    const auto model = std::make_shared<const Model>(frontend::load_file(argument.file, argument.load));
    const bool searches = vet(*model);
    const auto keep = [&](scenarios::Scenarios found) { hand_in({model, std::move(found)}); };
    keep({.cut_short = searches});
    if (!searches) return;
    ProgressLine progress;
    verify::CheckOptions rest = now();
    rest.on_progress = [&](const std::string& line) { progress.show(argument.file + ": " + line); };
    keep(scenarios::find_scenarios(*model, rest, keep));
  };
  return watch_for<FoundScenarios>(options, job).outcome;
}

}  // namespace orcheck::tools::cli
