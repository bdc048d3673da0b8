#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "report/assets.hpp"
#include "report/printable.hpp"
#include "scenarios/replay/scenario_file.hpp"
#include "support/json.hpp"
#include "support/letters.hpp"
#include "support/words.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/generated_folder.hpp"
#include "tools/cli/output.hpp"

namespace orcheck::tools::cli {
namespace {

namespace fs = std::filesystem;
using Form = ScenariosCommand::Format;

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

struct TestFile {
  std::string format;
  std::string name;
  std::string text;
};

std::optional<TestFile> test_file(const ScenariosCommand& command) {
  const bool is_python = command.format == Form::pytest;
  if (!is_python && command.format != Form::node) {
    if (!command.safeguard.empty()) throw InputError({}, "--safeguard is for --format pytest and --format node");
    return std::nullopt;
  }
  const std::string given = !command.safeguard.empty() ? command.safeguard
                            : is_python                ? "safeguard.py:Safeguard"
                                                       : "safeguard.mjs:Safeguard";
  const std::size_t colon = given.rfind(':');
  if (colon == 0 || colon >= given.size() - 1)
    throw InputError({}, fmt::format("--safeguard: '{}' is not FILE:NAME", given), "write it as in 'guard.py:Guard'");
  const fs::path model = fs::path(command.file).filename();
  const std::string from_folder = fs::relative(fs::absolute(given.substr(0, colon)), fs::absolute(command.folder));

  std::string text(is_python ? report::pytest_template : report::node_template);
  boost::replace_first(text, R"("@SAFEGUARD@")", compact(from_folder + given.substr(colon)));
  boost::replace_first(text, R"("@MODEL@")", compact(report::printable_line(model.string())));
  const std::string stem = snake_case(model.stem().string());
  return is_python ? TestFile{"pytest", "test_" + stem + "_scenarios.py", text}
                   : TestFile{"node", stem + ".test.mjs", text};
}

}  // namespace

Exit run_scenarios(const ScenariosCommand& command) {
  const bool itf = command.format == Form::itf;
  GeneratedFolder folder(command.folder, command.file, itf ? "itf" : "json");
  const std::optional<TestFile> test = test_file(command);
  if (test) GeneratedFolder(command.folder, command.file, test->format).refuse_clashes({{test->name, test->text}});
  auto [instances, found] = scenarios_in_time(command, command.options, [](const Model&) { return true; });

  std::map<std::string, std::string> files;
  for (const scenarios::Scenario& scenario : found.all)
    files[scenario.name + (itf ? ".itf.json" : ".json")] =
        scenarios::scenario_text(*instances.at(scenario.sizes), scenario, itf);
  const GeneratedFolder::Leftovers leftovers = folder.update(files, !found.cut_short);
  std::string summary = summary_text(command, found, leftovers);
  if (test) {
    GeneratedFolder(command.folder, command.file, test->format).update({{test->name, test->text}}, true);
    const char* runner = command.format == Form::pytest ? "pytest" : "node --test";
    summary += report::printable(
        fmt::format("\n`{}` plays them, given {}\n", runner, (fs::path(command.folder) / test->name).string()));
  }
  Output("", {}).write(summary);
  return found.cut_short ? Exit::undecided : Exit::holds;
}

}  // namespace orcheck::tools::cli
