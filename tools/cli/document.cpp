#include "tools/cli/document.hpp"

#include "report/ci_formats.hpp"

namespace orcheck::tools::cli {

Part render(Format format, const Renderers& renderers) {
  if (format == Format::text) return {renderers.text()};
  if (format == Format::json) return {renderers.json()};
  return format == Format::html ? Part{renderers.html()} : Part{.sections = renderers.sections()};
}

void Document::add(Part part) {
  std::ranges::move(part.sections, std::back_inserter(sections_));
  if (part.text.empty()) return;
  if (format_ == Format::html) return page_parts_.push_back(std::move(part.text));
  output_.write((format_ == Format::text && !output_.is_empty() ? "\n" : "") + part.text);
}

Exit Document::attempt(const std::string& file, const std::function<Exit()>& job) {
  std::vector<Diagnostic> errors;
  const Exit exit = guarded(job, &errors);
  if (!errors.empty()) sections_.push_back(report::section_of(file, errors));
  errors_.insert(errors_.end(), errors.begin(), errors.end());
  return exit;
}

Exit Document::finish() {
  return guarded([this] {
    switch (format_) {
      case Format::text:
      case Format::json: break;
      case Format::junit: output_.write(report::render_junit(sections_)); break;
      case Format::sarif: output_.write(report::render_sarif(sections_, ORCHECK_VERSION)); break;
      case Format::markdown: output_.write(report::render_markdown(sections_)); break;
      case Format::html: output_.write(page_(page_parts_, errors_)); break;
    }
    output_.finish();
    return Exit::holds;
  });
}

}  // namespace orcheck::tools::cli
