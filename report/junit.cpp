#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "report/ci_formats.hpp"
#include "report/printable.hpp"

namespace orcheck::report {
namespace {

std::string attribute(const char* name, const std::string& value) {
  return fmt::format(" {}=\"{}\"", name, markup_text(printable_line(value)));
}

/// What is undecided is not `skipped`, which CI services show as no cause for concern.
bool is_error(const ReportEntry& entry) {
  return entry.kind == ReportEntry::Kind::error || entry.standing == Standing::undecided;
}

bool is_failure(const ReportEntry& entry) { return entry.standing == Standing::failed && !is_error(entry); }

struct Totals {
  std::ptrdiff_t tests = 0;
  std::ptrdiff_t failures = 0;
  std::ptrdiff_t errors = 0;

  Totals& add(const ReportSection& section) {
    tests += std::ssize(section.entries);
    failures += std::ranges::count_if(section.entries, is_failure);
    errors += std::ranges::count_if(section.entries, is_error);
    return *this;
  }

  std::string attributes() const {
    return fmt::format(R"( tests="{}" failures="{}" errors="{}")", tests, failures, errors);
  }
};

std::string test_case(const ReportSection& section, const ReportEntry& entry, const std::string& name) {
  const Location& place = entry.location;
  std::string xml = "    <testcase" + attribute("classname", section.title) + attribute("name", name) +
                    attribute("file", place.file ? place.file->path : section.file);
  if (place.file) xml += attribute("line", std::to_string(place.line()));
  const bool passed = entry.standing == Standing::passed;
  return xml + fmt::format(">\n      <{0}{1}>{2}</{0}>\n    </testcase>\n",
                           passed            ? "system-out"
                           : is_error(entry) ? "error"
                                             : "failure",
                           passed ? "" : attribute("type", entry.label) + attribute("message", entry.sentence()),
                           markup_text(entry.whole_text()));
}

}  // namespace

std::string render_junit(const std::vector<ReportSection>& sections) {
  Totals totals;
  std::string suites;
  for (const ReportSection& section : sections) {
    totals.add(section);
    suites += "  <testsuite" + attribute("name", section.title) + Totals().add(section).attributes() + ">\n";
    // CI services keep only one of several cases with the same name.
    std::map<std::string, int> uses;
    for (const ReportEntry& entry : section.entries) {
      const int use = ++uses[entry.name];
      suites += test_case(section, entry, use == 1 ? entry.name : fmt::format("{} ({})", entry.name, use));
    }
    suites += "  </testsuite>\n";
  }
  return fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"orcheck\"{}>\n{}</testsuites>\n",
                     totals.attributes(), suites);
}

}  // namespace orcheck::report
