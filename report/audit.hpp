#pragma once

#include <functional>
#include <string>
#include <vector>

#include "monitor/audit/results.hpp"
#include "report/entries.hpp"

// The results of `audit`, in each format.

namespace orcheck::report {

/// Its findings and undecided calls alone. An audit that judged no call is undecided.
Standing standing_of(const monitor::AuditReport& report);

std::string render_text(const monitor::AuditReport& report, const Style& style);

/// The records that could not be read, as `file:line:column: error: ...`.
std::string render_faults(const monitor::AuditReport& report, const Style& style);

/// One object on one line. It comes in pieces, since there may be millions of findings.
void write_json(const monitor::AuditReport& report, const std::string& model_path,
                const std::function<void(const std::string&)>& write);

/// An entry for each broken clause, each cause of doubt and each fault.
ReportSection section_of(const monitor::AuditReport& report);

std::string html_part(const monitor::AuditReport& report);
/// A page that needs no other file, and has no script. `errors` are about what could not be audited at all.
std::string audit_page(const std::vector<std::string>& parts, const std::vector<Diagnostic>& errors);

}  // namespace orcheck::report
