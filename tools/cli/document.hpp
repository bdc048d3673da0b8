#pragma once

#include <functional>
#include <string>
#include <vector>

#include "report/check.hpp"
#include "report/entries.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/output.hpp"

namespace orcheck::tools::cli {

enum class Format { text, json, junit, sarif, markdown, html };

/// How the results for one model or log are written in each format that their command has.
struct Renderers {
  std::function<std::string()> text;
  std::function<std::string()> json;
  std::function<std::vector<report::ReportSection>()> sections;  ///< For JUnit, SARIF and Markdown.
  std::function<std::string()> html;
};

/// Those results in one format.
struct Part {
  std::string text;
  std::vector<report::ReportSection> sections;
};

Part render(Format format, const Renderers& renderers);

/// What a worker of `check` or `diff` hands in.
struct Checked {
  Part part;
  Exit exit = Exit::holds;
  std::string cutoff;  ///< If that alone keeps it from a pass.
};

/// The output of a command. Text and JSON are written as they come. The other formats are one document, which holds the
/// errors too.
class Document {
 public:
  using Page = std::string (*)(const std::vector<std::string>& parts, const std::vector<Diagnostic>& errors);

  Document(Format format, Output output, Page page = report::html_page)
      : format_(format), output_(std::move(output)), page_(page) {}

  Output& output() { return output_; }
  bool has_errors() const { return !errors_.empty(); }

  void add(Part part);
  /// Runs a job that is about the file. If it fails, that is printed and becomes a part of the document.
  Exit attempt(const std::string& file, const std::function<Exit()>& job);
  Exit finish();

 private:
  Format format_;
  Output output_;
  Page page_;
  std::vector<report::ReportSection> sections_;
  std::vector<std::string> page_parts_;
  std::vector<Diagnostic> errors_;
};

}  // namespace orcheck::tools::cli
