#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "report/json.hpp"
#include "report/statistics.hpp"
#include "report/text.hpp"

namespace orcheck {
namespace {

Exit exit_for(const CheckReport& report, const CheckCommand& command) {
  Exit exit = command.strict && !report.warnings.empty() ? Exit::refuted : Exit::holds;
  for (const Result& result : report.results) {
    if (result.verdict == Verdict::refuted) exit = worse(exit, Exit::refuted);
    if (result.verdict == Verdict::unknown || (command.require_proof && result.verdict == Verdict::bounded)) {
      exit = worse(exit, Exit::undecided);
    }
  }
  return exit;
}

CheckReport check_with_progress(const Model& model, CheckOptions options) {
  ProgressLine progress;
  options.interrupt = &interrupt_flag();
  options.on_progress = [&](const std::string& line) { progress.show(model.path + ": " + line); };
  return check(model, options);
}

}  // namespace

Exit run_check(const CheckCommand& command) {
  Output output(command.output, command.files);
  Exit exit = Exit::holds;
  for (const std::string& file : command.files) {
    exit = worse(exit, guarded([&] {
                   const Model model = load_file(file, command.load);
                   const CheckReport report = check_with_progress(model, command.options);
                   if (command.format == Format::json) {
                     output.write(render_json(model, report));
                   } else {
                     output.write((output.is_empty() ? "" : "\n") + render_text(model, report, output.has_colour()));
                     if (report.statistics) output.write(render_statistics(*report.statistics));
                   }
                   return exit_for(report, command);
                 }));
  }
  return worse(exit, guarded([&] {
                 output.finish();
                 return Exit::holds;
               }));
}

}  // namespace orcheck
