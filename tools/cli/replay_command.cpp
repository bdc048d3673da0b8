#include <fmt/format.h>

#include "frontend/instance.hpp"
#include "model/sizes.hpp"
#include "report/replays.hpp"
#include "scenarios/value_json.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/generated_folder.hpp"
#include "tools/cli/output.hpp"

namespace orcheck::tools::cli {

Exit run_replay(const ReplayCommand& command) {
  frontend::Instances instances(command.file, command.load);
  const Model& model = *instances.at();
  report::ReplayReport report;
  Exit exit = Exit::holds;
  const auto reading = [&](const std::function<void()>& job) {
    const auto whole_job = [&] {
      job();
      return Exit::holds;
    };
    exit = worse(exit, guarded(whole_job, &report.errors));
  };

  std::vector<std::string> files;
  for (const std::string& path : command.traces) {
    reading([&] { std::ranges::copy(scenarios::trace_files(path), std::back_inserter(files)); });
    reading([&] {
      std::vector<Diagnostic> gone;
      for (std::string& clause : GeneratedFolder::missing_below(path)) gone.push_back({{}, std::move(clause)});
      if (gone.empty()) return;
      gone.back().hint = "restore it, or run 'orcheck scenarios' again";
      throw InputError(std::move(gone));
    });
  }
  std::vector<std::string> inputs = model.files;
  inputs.push_back(command.file);
  inputs.insert(inputs.end(), files.begin(), files.end());
  Document document(command.format, Output(command.output, inputs));

  for (const std::string& file : files) {
    reading([&] {
      for (const scenarios::StoredTrace& stored : scenarios::read_traces(file)) {
        std::shared_ptr<const Model> instance = instances.at(stored.sizes);
        if (has_strings(*instance)) {
          std::set<std::string> strings;
          scenarios::add_strings(*stored.trace, strings);
          instance = std::make_shared<const Model>(frontend::with_further_strings(*instance, strings));
        }
        scenarios::Replay played = scenarios::replay(*instance, stored);
        if (played.story) played.story->instance = instance;
        report.played.push_back({stored, std::move(played)});
      }
    });
  }
  if (report.played.empty() && exit == Exit::holds)
    reading([&] { throw InputError({}, fmt::format("there is no trace in {}", fmt::join(command.traces, ", "))); });

  const report::Style style{document.output().has_colour()};
  document.add(
      render(command.format,
             {[&] { return report.played.empty() ? "" : report::render_text(model, report, style); },
              [&] { return report::render_json(model, report); }, [&] { return report::sections_of(model, report); }}));
  exit = worse(exit, document.finish());
  return worse(exit, report.differing() > 0 ? Exit::refuted : Exit::holds);
}

}  // namespace orcheck::tools::cli
