#include "tools/cli/document.hpp"

#include "report/ci_formats.hpp"
#include "report/html.hpp"
#include "report/json.hpp"
#include "report/statistics.hpp"
#include "report/text.hpp"

namespace orcheck::tools::cli {

void Document::add(std::shared_ptr<const Model> model, verify::CheckReport report) {
  switch (format_) {
    case Format::text:
      output_.write((output_.is_empty() ? "" : "\n") + report::render_text(*model, report, output_.has_colour()));
      if (report.statistics) output_.write(report::render_statistics(*report.statistics));
      break;
    case Format::json: output_.write(report::render_json(*model, report)); break;
    case Format::html: checked_.emplace_back(std::move(model), std::move(report)); break;
    default: sections_.push_back(report::section_of(*model, report, demands_));
  }
}

void Document::add(const Model& old_model, const Model& new_model, const verify::DiffReport& report) {
  switch (format_) {
    case Format::text: output_.write(report::render_text(old_model, new_model, report, output_.has_colour())); break;
    case Format::json: output_.write(report::render_json(old_model, new_model, report)); break;
    case Format::html: output_.write(report::render_html(old_model, new_model, report)); break;
    default: sections_.push_back(report::section_of(old_model, new_model, report, demands_));
  }
}

void Document::add_errors(const std::string& file, const std::vector<Diagnostic>& errors) {
  if (errors.empty()) return;
  sections_.push_back(report::section_of(file, errors));
  errors_.insert(errors_.end(), errors.begin(), errors.end());
}

void Document::finish() {
  switch (format_) {
    case Format::junit: output_.write(report::render_junit(sections_)); break;
    case Format::sarif: output_.write(report::render_sarif(sections_, ORCHECK_VERSION)); break;
    case Format::markdown: output_.write(report::render_markdown(sections_)); break;
    case Format::html:
      if (output_.is_empty()) output_.write(page());
      break;
    default:
      // A shard without models must not leave the results of an earlier run in place.
      if (errors_.empty()) output_.write("");
  }
  output_.finish();
}

std::string Document::page() const {
  std::vector<std::pair<const Model*, const verify::CheckReport*>> reports;
  reports.reserve(checked_.size());
  for (const auto& [model, report] : checked_) reports.emplace_back(model.get(), &report);
  return report::render_html(reports, errors_);
}

}  // namespace orcheck::tools::cli
