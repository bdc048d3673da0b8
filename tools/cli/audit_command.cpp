#include <algorithm>

#include "frontend/model_files.hpp"
#include "report/audit.hpp"
#include "report/ci_formats.hpp"
#include "tools/cli/log_commands.hpp"

namespace orcheck::tools::cli {
namespace {

/// Text and JSON are written log by log. The other formats are one document, which holds the errors too.
class Auditor {
 public:
  Auditor(const AuditCommand& command, const std::vector<std::string>& inputs)
      : command_(command), output_(command.output, inputs) {}

  Exit run() {
    std::optional<Model> model;
    Exit exit = reading(command_.file, [&] {
      model = frontend::load_file(command_.file, command_.load);
      return Exit::holds;
    });
    if (model) {
      for (const std::string& log : command_.logs) exit = worse(exit, reading(log, [&] { return add(*model, log); }));
    }
    return worse(exit, guarded([&] { return finish(); }));
  }

 private:
  Exit reading(const std::string& file, const std::function<Exit()>& job) {
    std::vector<Diagnostic> errors;
    const Exit exit = guarded(job, &errors);
    if (!errors.empty()) sections_.push_back(report::section_of(file, errors));
    errors_.insert(errors_.end(), errors.begin(), errors.end());
    return exit;
  }

  Exit add(const Model& model, const std::string& log) {
    monitor::AuditReport report = monitor::audit(model, log, command_.options);
    std::fputs(report::render_faults(report, {wants_colour(stderr)}).c_str(), stderr);
    const Exit exit = report.fault_count > 0 ? Exit::bad_input : exit_for(report::standing_of(report));
    switch (command_.format) {
      case Format::json:
        report::write_json(report, model.path, [&](const std::string& piece) { output_.write(piece); });
        break;
      case Format::junit: sections_.push_back(report::section_of(report)); break;
      case Format::html: reports_.push_back(std::move(report)); break;
      default: output_.write((output_.is_empty() ? "" : "\n") + report::render_text(report, {output_.has_colour()}));
    }
    return exit;
  }

  Exit finish() {
    if (command_.format == Format::junit) output_.write(report::render_junit(sections_));
    if (command_.format == Format::html) output_.write(report::render_html(reports_, errors_));
    output_.finish();
    return Exit::holds;
  }

  const AuditCommand& command_;
  Output output_;
  std::vector<report::ReportSection> sections_;
  std::vector<monitor::AuditReport> reports_;
  std::vector<Diagnostic> errors_;
};

}  // namespace

Exit run_audit(const AuditCommand& command) {
  if (std::ranges::count(command.logs, "-") > 1) throw InputError({}, "standard input ('-') can be read only once");
  std::vector<std::string> inputs = frontend::find_models({command.file}).inputs;
  for (const std::string& log : command.logs) inputs.push_back(log == "-" ? "/dev/stdin" : log);
  return Auditor(command, inputs).run();
}

}  // namespace orcheck::tools::cli
