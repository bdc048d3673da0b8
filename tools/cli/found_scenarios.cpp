#include "support/worker.hpp"
#include "tools/cli/commands.hpp"

namespace orcheck::tools::cli {

FoundScenarios scenarios_in_time(const ModelArgument& argument, const verify::CheckOptions& options,
                                 const std::function<bool(const Model&)>& vet) {
  struct Found {
    frontend::FileCache files;
    scenarios::Scenarios scenarios;
  };
  catch_interrupts();
  const ProgressLine progress;
  frontend::FileCache files;
  frontend::LoadOptions load = argument.load;
  load.cache = &files;
  load.keeps_open = true;
  const auto job = [&](Cancellation& cancellation, const Worker<Found>::HandIn& hand_in) {
    const Model model = frontend::load_file(argument.file, load);
    if (!vet(model)) return Found{files};
    const auto interim = [&](const scenarios::Scenarios& so_far) {
      hand_in([found = Found{files, so_far}](Cutoff) { return found; });
    };
    interim({.cut_short = true});
    verify::CheckOptions shown = options;
    shown.on_progress = [&](const std::string& line) { progress.show(argument.file + ": " + line); };
    return Found{files, scenarios::find_scenarios(model, shown, cancellation, interim)};
  };
  Found found = Worker<Found>({options.timeout_seconds, options.search.jobs}, job).outcome();
  // The worker has read these very bytes in time.
  return {{argument.file, argument.load, std::move(found.files)}, std::move(found.scenarios)};
}

}  // namespace orcheck::tools::cli
