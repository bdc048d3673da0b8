#include <fmt/format.h>

#include "model/spelling.hpp"
#include "report/printable.hpp"
#include "scenarios/replay/scenario_file.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/generated_folder.hpp"
#include "tools/cli/output.hpp"

namespace orcheck::tools::cli {
namespace {

std::string summary_text(const ScenariosCommand& command, const scenarios::Scenarios& found,
                         const GeneratedFolder::Leftovers& leftovers) {
  std::int64_t steps = 0;
  for (const scenarios::Scenario& scenario : found.all) steps += std::ssize(scenario.story.steps);
  std::string text = fmt::format("{}: {} in {}, with {} in all, covering {}\n", command.file,
                                 counted(std::ssize(found.all), "scenario"), command.folder, counted(steps, "step"),
                                 counted(found.covered, "case"));
  if (leftovers.removed > 0) text += fmt::format("Removed {}.\n", counted(leftovers.removed, "stale scenario"));
  for (const std::string& file : leftovers.edited) text += fmt::format("Kept {}: it is stale, but was edited.\n", file);
  if (!found.gaps.empty()) text += "\nNot covered:\n";
  for (const scenarios::Gap& gap : found.gaps)
    text +=
        fmt::format("  {}{}: {}\n", gap.location.file ? line_reference(gap.location) + "  " : "", gap.what, gap.why);
  if (found.cut_short) text += "\nThe search was cut short, so there may be more, and no file was removed.\n";
  return report::printable(text);
}

}  // namespace

Exit run_scenarios(const ScenariosCommand& command) {
  GeneratedFolder folder(command.folder, command.file, command.itf ? "itf" : "json");
  const auto [model, found] = scenarios_in_time(command, command.options, [](const Model&) { return true; });

  std::map<std::string, std::string> files;
  for (const scenarios::Scenario& scenario : found.all)
    files[scenario.name + (command.itf ? ".itf.json" : ".json")] =
        scenarios::scenario_text(model, scenario, command.itf);
  const GeneratedFolder::Leftovers leftovers = folder.update(files, !found.cut_short);
  Output("", {}).write(summary_text(command, found, leftovers));
  return found.cut_short ? Exit::undecided : Exit::holds;
}

}  // namespace orcheck::tools::cli
