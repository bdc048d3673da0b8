#pragma once

#include <string>

#include "report/entries.hpp"
#include "scenarios/conform/conform.hpp"

namespace orcheck::report {

/// It leaves out a failure of the program, which is an error.
std::string render_text(const Model& model, const scenarios::ConformReport& report, const Style& style);
std::string render_json(const Model& model, const scenarios::ConformReport& report);
/// An entry for each scenario, one for the random runs, and one for a failure and for each doubt.
ReportSection section_of(const Model& model, const scenarios::ConformReport& report);

/// The last lines of the program's standard error, under a heading.
std::string last_errors_text(const scenarios::ConformReport& report);

}  // namespace orcheck::report
