#include <fmt/format.h>
#include <algorithm>
#include <filesystem>
#include <set>

#include "frontend/model_files.hpp"
#include "report/audit.hpp"
#include "support/letters.hpp"
#include "tools/cli/commands.hpp"

namespace orcheck::tools::cli {
namespace {

/// A folder stands for the JSON and JSON Lines files below it, in order.
std::vector<std::string> logs_at(const std::vector<std::string>& paths) {
  namespace fs = std::filesystem;
  std::vector<std::string> logs;
  for (const std::string& path : paths) {
    std::error_code error;
    if (!fs::is_directory(path, error)) {
      logs.push_back(path);
      continue;
    }
    std::set<std::string> below;
    for (fs::recursive_directory_iterator entry(path, fs::directory_options::follow_directory_symlink, error), end;
         !error && entry != end; entry.increment(error)) {
      std::string name = entry->path().filename().string();
      std::ranges::transform(name, name.begin(), lowered);
      // What is compressed is taken too, and then refused, so that it is not passed over in silence.
      const bool is_log = name.find(".json") != std::string::npos || name.find(".ndjson") != std::string::npos ||
                          name.ends_with(".log") || name.ends_with(".eval");
      if (std::error_code ignored; is_log && !entry->is_directory(ignored)) below.insert(entry->path().string());
    }
    if (error) throw InputError({}, fmt::format("cannot read the folder '{}': {}", path, error.message()));
    if (below.empty())
      throw InputError({}, fmt::format("the folder '{}' holds no log", path),
                       "a log's name ends in .json, .jsonl, .ndjson or .log");
    logs.insert(logs.end(), below.begin(), below.end());
  }
  return logs;
}

Exit audit_log(const AuditCommand& command, const Model& model, const std::string& log, Document& document) {
  const monitor::AuditReport found = monitor::audit(model, log, command.options);
  std::fputs(report::render_faults(found, {wants_colour(stderr)}).c_str(), stderr);
  Output& output = document.output();
  const auto json_in_pieces = [&] {
    report::write_json(found, model.path, [&](const std::string& piece) { output.write(piece); });
    return "";
  };
  document.add(render(command.format, {[&] { return report::render_text(found, {output.has_colour()}); },
                                       json_in_pieces, [&] { return std::vector{report::section_of(found)}; },
                                       [&] { return report::html_part(found); }}));
  return found.fault_count > 0 ? Exit::bad_input : exit_for(report::standing_of(found));
}

}  // namespace

Exit run_audit(const AuditCommand& command) {
  if (std::ranges::count(command.logs, "-") > 1) throw InputError({}, "standard input ('-') can be read only once");
  const std::vector<std::string> logs = logs_at(command.logs);
  std::vector<std::string> inputs = frontend::find_models({command.file}).inputs;
  for (const std::string& log : logs) inputs.push_back(log == "-" ? "/dev/stdin" : log);
  Document document(command.format, Output(command.output, inputs), report::audit_page);
  const Exit exit = document.attempt(command.file, [&] {
    frontend::LoadOptions load = command.load;
    load.finds_strings = false;
    const Model model = frontend::load_file(command.file, load);
    Exit worst = Exit::holds;
    for (const std::string& log : logs)
      worst = worse(worst, document.attempt(log, [&] { return audit_log(command, model, log, document); }));
    return worst;
  });
  return worse(exit, document.finish());
}

}  // namespace orcheck::tools::cli
