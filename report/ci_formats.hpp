#pragma once

#include <string>
#include <vector>

#include "report/entries.hpp"

namespace orcheck::report {

/// A test suite for each section, and a test case for each entry.
std::string render_junit(const std::vector<ReportSection>& sections);

/// SARIF 2.1.0: a result for each entry that is not a plain pass, and a code flow for each trace.
std::string render_sarif(const std::vector<ReportSection>& sections, const std::string& version);

/// A comment for a pull request.
std::string render_markdown(const std::vector<ReportSection>& sections);

}  // namespace orcheck::report
