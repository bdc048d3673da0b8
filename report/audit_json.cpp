
#include <array>

#include "report/audit.hpp"
#include "report/audit_words.hpp"
#include "report/json_parts.hpp"

namespace orcheck::report {
namespace {

constexpr std::size_t piece_size = 1U << 16U;

/// Without the braces.
std::string members_text(const Json& object) {
  const std::string text = compact(object);
  return text.substr(1, text.size() - 2);
}

Json story_json(std::int64_t run, std::int64_t call, const monitor::Telling& telling) {
  Json steps = Json::array();
  for (const monitor::ToldStep& step : telling.steps) {
    steps.push_back(
        {{"call", step.call == 0 ? Json() : Json(step.call)}, {"text", step.text}, {"note", text_or_null(step.note)}});
  }
  Json remarks = Json::array();
  for (const interpret::Remark& remark : telling.remarks) {
    remarks.push_back({{"text", remark.text}, {"location", location_json(remark.location)}});
  }
  return {{"run", run},
          {"call", call},
          {"run_label", text_or_null(telling.run_label)},
          {"run_line", telling.run_line},
          {"steps", std::move(steps)},
          {"remarks", std::move(remarks)}};
}

Json doubt_json(const monitor::AuditReport& report, const monitor::AuditReport::CountedCause& doubt) {
  constexpr std::array kinds{"world", "missing", "misfit", "context", "limit"};
  return {{"kind", kinds.at(static_cast<std::size_t>(doubt.kind))},
          {"cause", doubt.cause},
          {"location", location_json(doubt.location)},
          {"calls", doubt.calls},
          {"first", story_json(doubt.first_run, doubt.first_call,
                               doubt.telling < 0 ? monitor::Telling() : report.tellings[doubt.telling])}};
}

Json details_json(const monitor::AuditReport& report) {
  Json json;
  for (const char* list : {"clauses", "doubts", "tools", "stories", "errors", "unread"}) json[list] = Json::array();
  for (const auto& breach : report.breaches) {
    json["clauses"].push_back(
        {{"failed", breach.failed}, {"location", location_json(breach.location)}, {"findings", breach.findings}});
  }
  for (const auto& doubt : report.doubts) json["doubts"].push_back(doubt_json(report, doubt));
  for (const monitor::AuditReport::Tool& tool : report.tools) {
    json["tools"].push_back({{"name", tool.name},
                             {"calls", tool.calls},
                             {"named", tool.is_named},
                             {"ignored", tool.is_ignored},
                             {"hint", text_or_null(tool.hint)}});
  }
  for (const monitor::AuditFinding& finding : report.findings) {
    if (finding.telling < 0) continue;
    json["stories"].push_back(story_json(finding.run, finding.call, report.tellings[finding.telling]));
  }
  for (const auto& [place, fault] : report.faults) {
    json["errors"].push_back({{"place", place}, {"message", fault.message}, {"hint", text_or_null(fault.hint)}});
  }
  json["error_count"] = report.fault_count;
  for (const auto& [what, kind, line, count] : report.unread)
    json["unread"].push_back({{"what", what}, {"kind", kind}, {"line", line}, {"count", count}});
  json["unread_count"] = report.unread_count;
  json["by"] = report.by_safeguard ? "safeguard" : "spec";
  return json;
}

}  // namespace

void write_json(const monitor::AuditReport& report, const std::string& model_path,
                const std::function<void(const std::string&)>& write) {
  const Json head{{"format", 1},
                  {"log", report.log},
                  {"model", model_path},
                  {"log_format", text_or_null(report.format)},
                  {"runs", report.runs},
                  {"calls", report.calls},
                  {"judged", report.judged},
                  {"undecided", report.undecided},
                  {"stray_results", report.stray_results}};
  std::string piece = "{" + members_text(head) + R"(,"findings":[)";
  const char* separator = "";
  Json entry;
  for (const monitor::AuditFinding& finding : report.findings) {
    entry["run"] = finding.run;
    entry["call"] = finding.call;
    entry["name"] = report.tools[finding.tool].name;
    entry["outcome"] = outcome_of(finding);
    entry["failed"] = failed_of(report, finding);
    piece.append(std::exchange(separator, ",")).append(compact(entry));
    if (piece.size() >= piece_size) write(std::exchange(piece, ""));
  }
  write(piece + "]," + members_text(details_json(report)) + "}\n");
}

}  // namespace orcheck::report
