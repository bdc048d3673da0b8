#pragma once

#include <string>
#include <vector>

#include "report/style.hpp"
#include "report/summary.hpp"

// The results of any command as plain text, for the formats that know nothing of models.

namespace orcheck::report {

/// A trace: a line for each step, and one for how it ends.
using Flow = std::vector<interpret::Remark>;

struct ReportEntry {
  enum class Kind { result, known_flaw, warning, error };

  Kind kind = Kind::result;
  Standing standing = Standing::passed;
  std::string name;      ///< Of a goal or a set, or the code of a warning.
  std::string label;     ///< Such as `refuted` or `looser`. It is never text from a model.
  std::string headline;  ///< A clause without a full stop.
  Location location;
  std::string details;  ///< The stories, as lines.
  std::vector<Flow> flows;

  /// `name is label: headline.`, or for a warning or an error its message.
  std::string sentence() const;
  std::string whole_text() const { return details.empty() ? sentence() : sentence() + "\n\n" + details; }
  /// Whether it passes and there is nothing more to say.
  bool is_plain_pass() const { return kind == Kind::result && standing == Standing::passed && details.empty(); }
};

/// What was found for one model, or for one pair of them.
struct ReportSection {
  std::string title;
  std::string file;     ///< The place of an entry that has none of its own.
  std::string summary;  ///< Like a label, never text from a model.
  std::vector<ReportEntry> entries;
};

ReportSection section_of(const Model& model, const verify::CheckReport& report, const Demands& demands);
ReportSection section_of(const Model& old_model, const Model& new_model, const verify::DiffReport& report,
                         const Demands& demands, const Style& style = {});
/// For a file that could not be checked.
ReportSection section_of(const std::string& file, const std::vector<Diagnostic>& errors);

/// What to say of a result that `misses_its_flaw`, with the `expect` line.
std::string missing_flaw_text(const verify::Result& result, const Style& style);

}  // namespace orcheck::report
