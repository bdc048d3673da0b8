#pragma once

#include "report/entries.hpp"
#include "scenarios/replay/stored.hpp"

// The results of `replay`.

namespace orcheck::report {

struct PlayedTrace {
  scenarios::StoredTrace stored;
  scenarios::Replay replay;
};

struct ReplayReport {
  std::vector<PlayedTrace> played;
  std::vector<Diagnostic> errors;  ///< About the files that could not be read.

  std::ptrdiff_t differing() const;
};

std::string render_text(const Model& model, const ReplayReport& report, const Style& style);
std::string render_json(const Model& model, const ReplayReport& report);
std::vector<ReportSection> sections_of(const Model& model, const ReplayReport& report);

}  // namespace orcheck::report
