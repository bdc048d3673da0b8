#pragma once

#include <deque>
#include <string>
#include <utility>
#include <vector>

#include "report/entries.hpp"
#include "tools/cli/output.hpp"

namespace orcheck::tools::cli {

enum class Format { text, json, junit, sarif, markdown, html };

/// The results of a command in the format that was asked for. Text and JSON are written as they come. The others are
/// one document, which holds the errors too.
class Document {
 public:
  Document(Format format, const report::Demands& demands, Output output)
      : format_(format), demands_(demands), output_(std::move(output)) {}

  void add(std::shared_ptr<const Model> model, verify::CheckReport report);
  void add(const Model& old_model, const Model& new_model, const verify::DiffReport& report);
  void add_errors(const std::string& file, const std::vector<Diagnostic>& errors);
  void finish();

 private:
  std::string page() const;

  Format format_;
  report::Demands demands_;
  Output output_;
  std::vector<report::ReportSection> sections_;
  std::deque<std::pair<std::shared_ptr<const Model>, verify::CheckReport>> checked_;  ///< For `html`.
  std::vector<Diagnostic> errors_;
};

}  // namespace orcheck::tools::cli
