#pragma once

#include <string>
#include <vector>

#include "monitor/audit/results.hpp"
#include "report/style.hpp"
#include "report/summary.hpp"

// What every format says about an audit. Only `telling_text` makes the text of a log printable.

namespace orcheck::report {

/// Findings, undecided calls and faults; the worst first.
std::vector<VerdictCount> counts_of(const monitor::AuditReport& report);
/// `114 runs, 873 calls, 178 judged; read as tau2`.
std::string extent_text(const monitor::AuditReport& report);
/// Why nothing was judged, as a clause without a full stop.
std::string nothing_judged_text(const monitor::AuditReport& report);

std::string unread_text(const monitor::AuditReport::Unread& unread);
const char* outcome_of(const monitor::AuditFinding& finding);
/// Sorted, and without repeats.
std::vector<std::string_view> failed_of(const monitor::AuditReport& report, const monitor::AuditFinding& finding);
/// `run 3, call 7`.
std::string call_reference(std::int64_t run, std::int64_t call);
/// `Refund was executed, and fails with stale_witness`.
std::string finding_text(const monitor::AuditReport& report, const monitor::AuditFinding& finding);
/// `The run "a1" starts at runs.json:12.`
std::string origin_text(const monitor::AuditReport& report, const monitor::Telling& telling);
/// The calls that matter, why they do, and where their run is.
std::string telling_text(const monitor::AuditReport& report, const monitor::Telling& telling, const Style& style);

/// The end of a list that is cut short by this many.
std::string more_text(std::size_t count);

/// The first of the findings that have no story, and how many there are in all.
struct UntoldFindings {
  std::vector<const monitor::AuditFinding*> listed;
  std::int64_t count = 0;

  /// Empty if all are listed.
  std::string rest_text() const;
};
UntoldFindings untold_findings(const monitor::AuditReport& report, std::size_t most_listed);

/// The most frequent first.
std::vector<const monitor::AuditReport::Tool*> unnamed_tools(const monitor::AuditReport& report);
/// Empty if every fault is in `AuditReport::faults`.
std::string further_faults_text(const monitor::AuditReport& report);

}  // namespace orcheck::report
