// An audit as an HTML page, in the look of html.css. All text from a log or a model goes through `markup_text`.
#include <fmt/format.h>

#include "report/assets.hpp"
#include "report/audit.hpp"
#include "report/audit_words.hpp"
#include "report/printable.hpp"
#include "support/words.hpp"

namespace orcheck::report {
namespace {

constexpr std::size_t most_rows = 500;

constexpr std::string_view audit_skeleton = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>orcheck audit</title>
<style>
{}</style>
</head>
<body>
<header><h1>orcheck audit</h1></header>
{}</body>
</html>
)";

struct Row {
  const char* tone = "";
  std::string verdict;
  std::string name;
  std::string text;
  std::string body;  ///< Markup, unlike the others.
  bool is_open = false;
};

/// What stands between backticks is set as code.
std::string prose_markup(std::string_view text) {
  std::string markup;
  for (std::size_t open = text.find('`'); open != std::string_view::npos; open = text.find('`')) {
    const std::size_t close = text.find('`', open + 1);
    if (close == std::string_view::npos) break;
    markup +=
        markup_text(text.substr(0, open)) + "<code>" + markup_text(text.substr(open + 1, close - open - 1)) + "</code>";
    text.remove_prefix(close + 1);
  }
  return markup + markup_text(text);
}

std::string element(const char* tag, std::string_view classes, std::string_view text) {
  return text.empty() ? ""
                      : fmt::format(R"(<{0} class="{1}">{2}</{0}>)", tag, classes, markup_text(printable_line(text)));
}

/// Unlike an `element`, it keeps its line breaks.
std::string paragraph(const char* classes, std::string_view text) {
  return text.empty() ? "" : fmt::format(R"(<p class="{}">{}</p>)", classes, prose_markup(text));
}

std::string row_markup(const Row& row) {
  const std::string line = fmt::format(R"(<span class="verdict"><span class="badge {}">{}</span></span>{}{})", row.tone,
                                       markup_text(row.verdict), element("span", "name", row.name),
                                       "<span class=\"text\">" + prose_markup(printable_line(row.text)) + "</span>");
  if (row.body.empty()) return fmt::format("<div class=\"row\"><div class=\"line\">{}</div></div>\n", line);
  return fmt::format(R"(<details class="row"{}><summary class="line">{}</summary><div class="body">{}</div></details>)"
                     "\n",
                     row.is_open ? " open" : "", line, row.body);
}

std::string group(const char* title, const std::vector<Row>& rows, const std::string& rest = "") {
  if (rows.empty()) return "";
  std::string markup = fmt::format("<h3>{}</h3>\n<div class=\"rows\">\n", title);
  for (const Row& row : rows) markup += row_markup(row);
  return markup + "</div>\n" + element("p", "notes", rest);
}

std::string remark_markup(const interpret::Remark& remark) {
  std::string markup = paragraph("", remark.text) + paragraph("doc", remark.doc);
  if (remark.location.file) {
    markup +=
        fmt::format(R"(<div class="source-line">{}{}</div>)", element("span", "place", line_reference(remark.location)),
                    element("code", "", remark.location.line_text()));
  }
  return markup.empty() ? "" : "<div class=\"remark\">" + markup + "</div>";
}

std::string telling_markup(const monitor::AuditReport& report, int index) {
  if (index < 0) return "";
  const monitor::Telling& telling = report.tellings[index];
  std::string markup = "<div class=\"calls\">";
  for (const monitor::ToldStep& step : telling.steps) {
    markup +=
        fmt::format(R"(<div><span class="number">{}</span>{}{}</div>)", step.call == 0 ? "" : std::to_string(step.call),
                    element("code", "", step.text), element("span", "size", step.note));
  }
  markup += "</div>";
  for (const interpret::Remark& remark : telling.remarks) markup += remark_markup(remark);
  return markup + element("p", "place", origin_text(report, telling));
}

std::string faults_group(const monitor::AuditReport& report) {
  std::vector<Row> rows;
  rows.reserve(report.faults.size());
  for (const auto& [place, fault] : report.faults) {
    rows.push_back({"bad", "error", place, fault.message, remark_markup({fault.hint})});
  }
  return group("Records that could not be read", rows, further_faults_text(report));
}

std::string unread_group(const monitor::AuditReport& report) {
  std::vector<Row> rows;
  rows.reserve(report.unread.size());
  for (const monitor::AuditReport::Unread& unread : report.unread)
    rows.push_back(
        {"open", "not understood", fmt::format("{}:{}", report.log, unread.first_line), unread_text(unread)});
  return group("Where a call, a result or a turn of the user may be missing", rows);
}

std::string clauses_group(const monitor::AuditReport& report) {
  std::vector<Row> rows;
  rows.reserve(report.breaches.size());
  for (const auto& breach : report.breaches) {
    const Location& clause = breach.location;
    rows.push_back({"bad", counted(breach.findings, "call"), breach.failed,
                    clause.file ? quoted(clause) + " at " + line_reference(clause) : ""});
  }
  return group("Findings by clause", rows);
}

std::string findings_group(const monitor::AuditReport& report) {
  std::vector<Row> rows;
  const auto add = [&](const monitor::AuditFinding& finding) {
    rows.push_back({"bad", outcome_of(finding), call_reference(finding.run, finding.call),
                    finding_text(report, finding), telling_markup(report, finding.telling), rows.empty()});
  };
  for (const monitor::AuditFinding& finding : report.findings) {
    if (finding.telling >= 0) add(finding);
  }
  const UntoldFindings untold = untold_findings(report, most_rows);
  for (const monitor::AuditFinding* finding : untold.listed) add(*finding);
  return group("Findings", rows, untold.rest_text());
}

std::string doubts_group(const monitor::AuditReport& report) {
  std::vector<Row> rows;
  rows.reserve(report.doubts.size());
  for (const auto& doubt : report.doubts) {
    const std::string first = fmt::format("The first is {}.", call_reference(doubt.first_run, doubt.first_call));
    rows.push_back({"open", counted(doubt.calls, "call"), "", doubt.cause,
                    remark_markup({first}) + telling_markup(report, doubt.telling)});
  }
  return group("Undecided calls by cause", rows);
}

std::string tools_group(const monitor::AuditReport& report) {
  std::vector<Row> rows;
  for (const monitor::AuditReport::Tool* tool : unnamed_tools(report)) {
    rows.push_back({"", counted(tool->calls, "call"), tool->name, tool->hint});
  }
  return group("Skipped, since the model does not name them", rows);
}

}  // namespace

std::string html_part(const monitor::AuditReport& report) {
  std::string badges;
  for (const auto& [standing, text] : counts_of(report)) {
    badges += element("span", fmt::format("badge {}", tone_of(standing)), text);
  }
  const std::string notes =
      extent_text(report) +
      (report.judged > 0 ? "." : ". This audit shows nothing: " + nothing_judged_text(report) + ".");
  return fmt::format("<section>\n<h2>{}{}</h2>\n{}\n{}{}{}{}{}</section>\n", element("span", "", report.log), badges,
                     element("p", "notes", notes), faults_group(report) + unread_group(report), clauses_group(report),
                     findings_group(report), doubts_group(report), tools_group(report));
}

std::string audit_page(const std::vector<std::string>& parts, const std::vector<Diagnostic>& errors) {
  std::vector<Row> rows;
  rows.reserve(errors.size());
  for (const auto& [location, message, hint] : errors) {
    rows.push_back({"bad", "error", "", message, remark_markup({hint, location}), true});
  }
  std::string body = rows.empty() ? "" : "<section>\n" + group("Not audited", rows) + "</section>\n";
  for (const std::string& part : parts) body += part;
  return fmt::format(audit_skeleton, html_style, body);
}

}  // namespace orcheck::report
