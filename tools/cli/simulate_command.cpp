#include <fmt/core.h>

#include <filesystem>

#include "interpret/explain/words.hpp"
#include "report/printable.hpp"
#include "report/story_text.hpp"
#include "scenarios/replay/scenario_file.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/interactive.hpp"
#include "tools/cli/output.hpp"

namespace orcheck::tools::cli {
namespace {

Output output_for(const Model& model, const std::string& file) {
  std::vector<std::string> inputs = model.files;
  inputs.push_back(model.path);
  return {file, inputs};
}

void save(const Model& model, const scenarios::Walk& walk, const std::string& file, const std::string& origin) {
  const bool itf = file.ends_with(".itf.json");
  const std::filesystem::path stem = std::filesystem::path(file).stem();
  const scenarios::Scenario scenario{(itf ? stem.stem() : stem).string(), {origin}, walk.story()};
  Output output = output_for(model, file);
  output.write(scenarios::scenario_text(model, scenario, itf));
  output.finish();
}

void show_random_run(const Model& model, scenarios::Walk& walk, const SimulateCommand& command) {
  int taken = 0;
  while (taken < command.steps && walk.take_random()) ++taken;
  std::string ending;
  for (const std::string& finding : walk.findings()) ending += finding + "\n";
  if (walk.has_failed()) {
    ending += fmt::format("Step {} stores a value outside its type, and leads to no state.\n", taken);
  } else if (taken < command.steps) {
    ending += fmt::format("The run is stuck {}: no step is enabled.\n", interpret::moment_text(taken));
  }
  Output output("", {});
  const report::Style style{output.has_colour()};
  output.write(fmt::format("{}: a random run of {}, with seed {}\n", style.bold(report::printable_line(command.file)),
                           counted(taken, "step"), command.seed));
  for (const std::string& part : {report::trace_text(model, walk.story(), style), ending}) {
    if (!part.empty()) output.write("\n" + part);
  }
}

}  // namespace

Exit run_simulate(const SimulateCommand& command) {
  const Model model = frontend::load_file(command.file, command.load);
  output_for(model, command.save);  // A file that cannot be written is refused before the user has picked any step.
  scenarios::Walk walk(model, command.seed);
  const std::string origin =
      command.interactive ? "a run picked step by step" : fmt::format("a random run with seed {}", command.seed);
  const auto save_to = [&](const std::string& file) { save(model, walk, file, origin); };
  if (command.interactive) {
    interact(model, walk, save_to);
    if (std::ferror(stdin) != 0) throw InputError({}, "cannot read standard input");
  } else {
    show_random_run(model, walk, command);
  }
  if (!command.save.empty()) save_to(command.save);
  return Exit::holds;
}

}  // namespace orcheck::tools::cli
