// An audit as plain text: for the terminal, and as the entries of a report for CI.
#include <fmt/format.h>

#include <algorithm>

#include "report/audit.hpp"
#include "report/audit_words.hpp"
#include "report/printable.hpp"
#include "support/words.hpp"

namespace orcheck::report {
namespace {

constexpr std::size_t most_lines = 50;

std::string counts_text(const monitor::AuditReport& report, const Style& style) {
  std::vector<std::string> counts;
  for (const VerdictCount& count : counts_of(report)) counts.push_back(painted(count.standing, count.text, style));
  return fmt::format("{} ({})", fmt::join(counts, ", "), extent_text(report));
}

std::string finding_line(const monitor::AuditReport& report, const monitor::AuditFinding& finding, const Style& style) {
  return fmt::format("{}: {}.\n", style.bad(call_reference(finding.run, finding.call)),
                     printable_line(finding_text(report, finding)));
}

std::string told_text(const monitor::AuditReport& report, const monitor::AuditFinding& finding, const Style& style) {
  return finding_line(report, finding, style) + "\n" + telling_text(report, report.tellings[finding.telling], style);
}

std::string untold_text(const monitor::AuditReport& report, const Style& style) {
  const UntoldFindings untold = untold_findings(report, most_lines);
  if (untold.count == 0) return "";
  std::string text =
      "\n" + style.bold(untold.count == std::ssize(report.findings) ? "Findings:" : "Further findings:") + "\n";
  for (const monitor::AuditFinding* finding : untold.listed) text += "  " + finding_line(report, *finding, style);
  return untold.rest_text().empty() ? text : text + "  " + style.dim(untold.rest_text()) + "\n";
}

std::string clauses_text(const monitor::AuditReport& report, const Style& style) {
  if (report.findings.empty()) return "";
  std::size_t name_width = 0;
  for (const monitor::Breach& breach : report.breaches) name_width = std::max(name_width, breach.failed.size());
  std::vector<monitor::AuditReport::CountedBreach> breaches = report.breaches;
  std::ranges::stable_sort(breaches, std::greater(), &monitor::AuditReport::CountedBreach::findings);
  std::string text = "\n" + style.bold("Findings by clause:") + "\n";
  for (const auto& breach : breaches) {
    const std::string clause = breach.location.file
                                   ? style.dim(printable_line(line_reference(breach.location)) + " |") + "  " +
                                         printable_line(quoted(breach.location))
                                   : "";
    text += fmt::format("  {:>{}}  {:<{}}  {}\n", breach.findings, std::to_string(breaches.front().findings).size(),
                        printable_line(breach.failed), name_width, clause);
  }
  return text;
}

std::string example_text(const monitor::AuditReport& report, const monitor::AuditReport::CountedCause& doubt,
                         const Style& style) {
  const std::string first = fmt::format("  The first is {}.\n", call_reference(doubt.first_run, doubt.first_call));
  return doubt.telling < 0 ? first : first + "\n" + telling_text(report, report.tellings[doubt.telling], style);
}

std::string doubts_text(const monitor::AuditReport& report, const Style& style) {
  std::string text;
  for (const auto& doubt : report.doubts) {
    text += fmt::format("\n{}: {}.\n{}", style.open("Undecided in " + counted(doubt.calls, "call")),
                        printable_line(doubt.cause), example_text(report, doubt, style));
  }
  return text;
}

std::string tools_text(const monitor::AuditReport& report, const Style& style) {
  const std::vector<const monitor::AuditReport::Tool*> tools = unnamed_tools(report);
  if (tools.empty()) return "";
  std::string text = style.bold("Skipped, since the model does not name them:") + "\n";
  for (std::size_t index = 0; index < std::min(tools.size(), most_lines); ++index) {
    const monitor::AuditReport::Tool& tool = *tools[index];
    text += fmt::format("  {:>{}}  {}{}\n", tool.calls, std::to_string(tools.front()->calls).size(),
                        printable_line(tool.name), tool.hint.empty() ? "" : "      " + printable_line(tool.hint));
  }
  if (tools.size() <= most_lines) return text;
  return text + "  " + more_text(tools.size() - most_lines) + "\n";
}

std::string all_unread_text(const monitor::AuditReport& report, const Style& style) {
  if (report.unread.empty()) return "";
  std::string text =
      "\n" + style.open("Not understood, so a call, a result or a turn of the user may be missing:") + "\n";
  for (const monitor::AuditReport::Unread& unread : report.unread)
    text += "  " + printable_line(fmt::format("{}:{}  {}", report.log, unread.first_line, unread_text(unread))) + "\n";
  return text + "  If one of these never holds any, name it with --skip.\n";
}

std::string fault_text(const std::string& place, const Diagnostic& fault, const Style& style) {
  return fmt::format("{} {} {}\n{}", style.bold(printable_line(place) + ":"), style.bad("error:"),
                     printable_line(fault.message),
                     fault.hint.empty() ? "" : "  " + style.bold("hint:") + " " + printable_line(fault.hint) + "\n");
}

/// For each breach, the stories of its findings, and the first of the others.
std::vector<std::string> breach_details(const monitor::AuditReport& report) {
  std::vector<std::string> details(report.breaches.size());
  std::vector<std::size_t> untold(report.breaches.size());
  for (const monitor::AuditFinding& finding : report.findings) {
    for (const int breach : finding.breaches) {
      if (finding.telling >= 0) {
        details[breach] += told_text(report, finding, {}) + "\n";
      } else if (++untold[breach] <= most_lines) {
        details[breach] += finding_line(report, finding, {});
      }
    }
  }
  for (std::size_t breach = 0; breach < details.size(); ++breach) {
    if (untold[breach] <= most_lines) continue;
    details[breach] += more_text(untold[breach] - most_lines) + "\n";
  }
  return details;
}

}  // namespace

std::string render_text(const monitor::AuditReport& report, const Style& style) {
  std::string text = fmt::format("{}: {}\n", style.bold(printable_line(report.log)), counts_text(report, style));
  if (report.judged == 0) text += fmt::format("\nThis audit shows nothing: {}.\n", nothing_judged_text(report));
  for (const monitor::AuditFinding& finding : report.findings) {
    if (finding.telling >= 0) text += "\n" + told_text(report, finding, style);
  }
  text += untold_text(report, style) + clauses_text(report, style) + doubts_text(report, style) +
          all_unread_text(report, style);
  const std::string tools = tools_text(report, style);
  return tools.empty() ? text : text + "\n" + tools;
}

std::string render_faults(const monitor::AuditReport& report, const Style& style) {
  std::string text;
  for (const auto& [place, fault] : report.faults) text += fault_text(place, fault, style);
  const std::string rest = further_faults_text(report);
  return rest.empty() ? text : text + fault_text(report.log, {.message = rest}, style);
}

ReportSection section_of(const monitor::AuditReport& report) {
  using Kind = ReportEntry::Kind;
  ReportSection section{report.log, report.log, counts_text(report, {})};
  std::vector<ReportEntry>& entries = section.entries;
  if (report.fault_count > 0) {
    entries.push_back({Kind::error,
                       Standing::failed,
                       "records",
                       "error",
                       counted(report.fault_count, "record") + " could not be read",
                       {},
                       render_faults(report, {})});
  }
  const std::vector<std::string> details = breach_details(report);
  for (std::size_t index = 0; index < details.size(); ++index) {
    const auto& breach = report.breaches[index];
    const std::string clause = breach.location.file ? " at " + quoted(breach.location) : "";
    entries.push_back({Kind::result, Standing::failed, breach.failed, "found",
                       counted(breach.findings, "call") + " failed" + clause, breach.location, details[index]});
  }
  if (report.undecided > 0) {
    entries.push_back({Kind::result,
                       Standing::undecided,
                       "verdict",
                       "undecided",
                       "the log does not tell enough about " + counted(report.undecided, "call"),
                       {},
                       doubts_text(report, {}).erase(0, 1)});
  }
  if (report.stray_results > 0) {
    entries.push_back({Kind::result, Standing::undecided, "results", "undecided",
                       "a call may be missing for " + counted(report.stray_results, "result")});
  }
  if (report.unread_count > 0) {
    entries.push_back({Kind::result,
                       Standing::undecided,
                       "unread",
                       "undecided",
                       counted(report.unread_count, "part") + " not understood",
                       {},
                       all_unread_text(report, {}).erase(0, 1)});
  }
  if (report.is_strict && !unnamed_tools(report).empty()) {
    entries.push_back({Kind::result,
                       Standing::failed,
                       "tools",
                       "found",
                       "the model neither names nor ignores some tools",
                       {},
                       tools_text(report, {})});
  }
  const bool judged = report.judged > 0;
  entries.push_back({Kind::result,
                     judged ? Standing::passed : Standing::undecided,
                     "log",
                     judged ? "audited" : "not judged",
                     judged ? extent_text(report) : nothing_judged_text(report),
                     {},
                     tools_text(report, {})});
  return section;
}

}  // namespace orcheck::report
