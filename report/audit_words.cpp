#include "report/audit_words.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/audit.hpp"
#include "report/printable.hpp"
#include "report/story_text.hpp"
#include "support/words.hpp"

namespace orcheck::report {

Standing standing_of(const monitor::AuditReport& report) {
  if (!report.findings.empty() || (report.is_strict && !unnamed_tools(report).empty())) return Standing::failed;
  return report.undecided > 0 || report.unread_count > 0 || report.judged == 0 || report.stray_results > 0
             ? Standing::undecided
             : Standing::passed;
}

std::vector<VerdictCount> counts_of(const monitor::AuditReport& report) {
  std::vector<VerdictCount> counts;
  if (report.fault_count > 0) counts.push_back({Standing::failed, counted(report.fault_count, "unreadable record")});
  if (!report.findings.empty()) counts.push_back({Standing::failed, counted(std::ssize(report.findings), "finding")});
  if (const std::size_t unnamed = report.is_strict ? unnamed_tools(report).size() : 0; unnamed > 0)
    counts.push_back({Standing::failed, counted(static_cast<std::int64_t>(unnamed), "unnamed tool")});
  if (report.unread_count > 0)
    counts.push_back({Standing::undecided, counted(report.unread_count, "part") + " not understood"});
  if (report.undecided > 0) counts.push_back({Standing::undecided, counted(report.undecided, "undecided call")});
  if (report.stray_results > 0) {
    counts.push_back(
        {Standing::undecided, fmt::format("{} without a call, first in run {}", counted(report.stray_results, "result"),
                                          report.first_stray_run)});
  }
  if (report.judged == 0) counts.push_back({Standing::undecided, "no call was judged"});
  if (counts.empty()) counts.push_back({Standing::passed, "no findings"});
  return counts;
}

std::string extent_text(const monitor::AuditReport& report) {
  return fmt::format("{}, {}, {} judged{}{}", counted(report.runs, "run"), counted(report.calls, "call"), report.judged,
                     report.by_safeguard ? " by the safeguard" : "",
                     report.format.empty() ? "" : "; read as " + report.format);
}

std::string nothing_judged_text(const monitor::AuditReport& report) {
  if (report.calls == 0) return "no tool call was found in the log";
  if (std::ranges::none_of(report.tools, &monitor::AuditReport::Tool::is_named))
    return "the model names none of its tools";
  if (report.by_safeguard) return "no call in the log is of an operation that the safeguard checks";
  return "no call in the log is of an operation that has a policy";
}

std::string unread_text(const monitor::AuditReport::Unread& unread) {
  return fmt::format("{} '{}'{}", unread.what, unread.kind,
                     unread.count > 1 ? fmt::format(", {} times", unread.count) : "");
}

const char* outcome_of(const monitor::AuditFinding& finding) { return finding.executed ? "executed" : "refused"; }

std::vector<std::string_view> failed_of(const monitor::AuditReport& report, const monitor::AuditFinding& finding) {
  std::vector<std::string_view> names;
  names.reserve(finding.breaches.size());
  for (const int breach : finding.breaches) names.emplace_back(report.breaches[breach].failed);
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

std::string call_reference(std::int64_t run, std::int64_t call) {
  return call == 0 ? fmt::format("run {}, a turn of the user", run) : fmt::format("run {}, call {}", run, call);
}

std::string finding_text(const monitor::AuditReport& report, const monitor::AuditFinding& finding) {
  const std::vector<std::string_view> failed = failed_of(report, finding);
  return fmt::format("{} was {}, and fails with {}", report.tools[finding.tool].name, outcome_of(finding),
                     listed({failed.begin(), failed.end()}));
}

std::string origin_text(const monitor::AuditReport& report, const monitor::Telling& telling) {
  return fmt::format("The run {}starts at {}:{}.", telling.run_label.empty() ? "" : '"' + telling.run_label + "\" ",
                     report.log, telling.run_line);
}

std::string telling_text(const monitor::AuditReport& report, const monitor::Telling& telling, const Style& style) {
  std::size_t width = 1;
  for (const monitor::ToldStep& step : telling.steps) width = std::max(width, std::to_string(step.call).size());
  std::string text;
  for (const monitor::ToldStep& step : telling.steps) {
    text += fmt::format("  {:>{}}  {}{}\n", step.call == 0 ? "" : std::to_string(step.call), width,
                        printable_line(step.text),
                        step.note.empty() ? "" : "      " + style.bold(printable_line(step.note)));
  }
  return fmt::format("{}\n{}  {}\n", text, remarks_text(telling.remarks, style),
                     style.dim(printable_line(origin_text(report, telling))));
}

std::string more_text(std::size_t count) { return fmt::format("... and {} more; --format json has them all", count); }

std::string UntoldFindings::rest_text() const {
  const std::int64_t rest = count - std::ssize(listed);
  return rest == 0 ? "" : more_text(rest);
}

UntoldFindings untold_findings(const monitor::AuditReport& report, std::size_t most_listed) {
  UntoldFindings untold;
  for (const monitor::AuditFinding& finding : report.findings) {
    if (finding.telling >= 0) continue;
    ++untold.count;
    if (untold.listed.size() < most_listed) untold.listed.push_back(&finding);
  }
  return untold;
}

std::vector<const monitor::AuditReport::Tool*> unnamed_tools(const monitor::AuditReport& report) {
  std::vector<const monitor::AuditReport::Tool*> tools;
  for (const monitor::AuditReport::Tool& tool : report.tools) {
    if (!tool.is_named && !tool.is_ignored) tools.push_back(&tool);
  }
  std::ranges::sort(tools, [](const monitor::AuditReport::Tool* a, const monitor::AuditReport::Tool* b) {
    return std::tie(b->calls, a->name) < std::tie(a->calls, b->name);
  });
  return tools;
}

std::string further_faults_text(const monitor::AuditReport& report) {
  const std::int64_t rest = report.fault_count - std::ssize(report.faults);
  return rest == 0 ? "" : fmt::format("{} could not be read either", counted(rest, "more record"));
}

}  // namespace orcheck::report
