#include <algorithm>

#include "frontend/model_files.hpp"
#include "report/audit.hpp"
#include "tools/cli/commands.hpp"

namespace orcheck::tools::cli {
namespace {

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
  std::vector<std::string> inputs = frontend::find_models({command.file}).inputs;
  for (const std::string& log : command.logs) inputs.push_back(log == "-" ? "/dev/stdin" : log);
  Document document(command.format, Output(command.output, inputs), report::audit_page);
  const Exit exit = document.attempt(command.file, [&] {
    frontend::LoadOptions load = command.load;
    load.finds_strings = false;
    const Model model = frontend::load_file(command.file, load);
    Exit worst = Exit::holds;
    for (const std::string& log : command.logs)
      worst = worse(worst, document.attempt(log, [&] { return audit_log(command, model, log, document); }));
    return worst;
  });
  return worse(exit, document.finish());
}

}  // namespace orcheck::tools::cli
