#include <fmt/core.h>

#include "frontend/model_files.hpp"
#include "report/conform.hpp"
#include "report/error.hpp"
#include "scenarios/conform/free_choice.hpp"
#include "scenarios/generate/shortfall.hpp"
#include "scenarios/replay/stored.hpp"
#include "support/worker.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/generated_folder.hpp"

namespace orcheck::tools::cli {
namespace {

/// What there is to play, and what is missing from it.
struct Suite {
  std::vector<scenarios::NamedRun> runs;
  std::vector<std::string> doubts;
};

Suite found_suite(frontend::Instances& instances, scenarios::Scenarios found) {
  Suite suite;
  for (scenarios::Scenario& scenario : found.all)
    suite.runs.push_back({scenario.name, std::move(scenario.story.run), instances.at(scenario.sizes)});
  if (found.cut_short) suite.doubts.emplace_back("the search for scenarios was cut short; a longer --timeout may help");
  return suite;
}

Suite stored_suite(frontend::Instances& instances, const std::vector<scenarios::StoredTrace>& traces) {
  Suite suite;
  for (const scenarios::StoredTrace& stored : traces) {
    scenarios::Replay played = scenarios::replay(*instances.at(stored.sizes), stored);
    if (played.story) suite.runs.push_back({stored.name, std::move(played.story->run), instances.at(stored.sizes)});
    if (!played.divergence) continue;
    suite.doubts.push_back(fmt::format("{} in {} is out of date, as it {}", stored.name, stored.file,
                                       scenarios::divergence_text(*played.divergence)));
  }
  if (suite.runs.empty()) suite.doubts.emplace_back("--scenarios gave nothing to play");
  return suite;
}

scenarios::Shortfall shortfall_in_time(const Model& model, const scenarios::Tally& tally,
                                       const verify::CheckOptions& options) {
  using scenarios::Shortfall;
  const auto job = [&](Cancellation& cancellation, const Worker<Shortfall>::HandIn& hand_in) {
    hand_in([count = tally.unreached.size()](Cutoff) {
      return Shortfall{std::vector(count, scenarios::Reach::unknown), {}, true};
    });
    return scenarios::find_shortfall(model, tally, options.search, cancellation);
  };
  return Worker<Shortfall>({options.timeout_seconds, options.search.jobs}, job).outcome();
}

}  // namespace

Exit run_conform(const ConformCommand& command) {
  std::vector<std::string> stored;
  for (const std::string& path : command.scenarios)
    std::ranges::copy(scenarios::trace_files(path), std::back_inserter(stored));
  std::vector<std::string> inputs = frontend::find_models({command.file}).inputs;
  inputs.insert(inputs.end(), stored.begin(), stored.end());
  Document document(command.format, Output(command.output, inputs));

  const bool searches = command.scenarios.empty();
  std::vector<scenarios::StoredTrace> traces;
  for (const std::string& file : stored) std::ranges::move(scenarios::read_traces(file), std::back_inserter(traces));
  FoundScenarios found = scenarios_in_time(command, command.options, [searches](const Model& model) {
    scenarios::require_single_verdicts(model);
    return searches;
  });
  const Model& model = *found.instances.at();
  Suite suite =
      searches ? found_suite(found.instances, std::move(found.scenarios)) : stored_suite(found.instances, traces);
  scenarios::ConformReport report = scenarios::conform(
      found.instances.at(),
      {command.program, command.answer_seconds, std::move(suite.runs), command.runs, command.steps, command.seed});
  if (report.mismatches.empty() && !report.failure && !is_interrupted())
    scenarios::add_shortfall(model, shortfall_in_time(found.instances.as_written(), report.tally, command.options),
                             report);
  for (const std::string& path : command.scenarios)
    std::ranges::move(GeneratedFolder::missing_below(path), std::back_inserter(suite.doubts));
  report.doubts.insert(report.doubts.begin(), suite.doubts.begin(), suite.doubts.end());
  document.add(
      render(command.format, {[&] { return report::render_text(model, report, {document.output().has_colour()}); },
                              [&] { return report::render_json(model, report); },
                              [&] { return std::vector{report::section_of(model, report)}; }}));
  if (const Exit exit = document.finish(); exit != Exit::holds) return exit;
  if (report.failure) {
    const std::string error = report::render_error(InputError({}, *report.failure), wants_colour(stderr));
    std::fputs((error + report::last_errors_text(report)).c_str(), stderr);
    return Exit::bad_input;
  }
  if (!report.mismatches.empty()) return Exit::refuted;
  return report.doubts.empty() ? Exit::holds : Exit::undecided;
}

}  // namespace orcheck::tools::cli
