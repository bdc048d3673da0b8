
#include <filesystem>
#include <set>

#include "report/ci_formats.hpp"
#include "report/meanings.hpp"
#include "report/printable.hpp"
#include "support/json.hpp"

namespace orcheck::report {
namespace {

namespace fs = std::filesystem;
using Kind = ReportEntry::Kind;

/// Even in a plain message, SARIF takes `{0}` for a placeholder and `[a](b)` for a link.
Json message_json(const std::string& text) {
  std::string plain;
  for (const char byte : printable(text)) {
    if (byte == '{' || byte == '}') plain += byte;
    if (byte == '(' && plain.ends_with(']')) plain += ' ';
    plain += byte;
  }
  return {{"text", plain}};
}

/// Code scanning services look for a file from the root of its repository.
std::string path_in_repository(const std::string& path) {
  std::error_code ignored;
  const fs::path whole = fs::absolute(path, ignored).lexically_normal();
  for (fs::path folder = whole.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
    if (fs::exists(folder / ".git", ignored)) return whole.lexically_relative(folder);
  }
  return path;
}

/// They refuse a result without a place, so the start of the model stands in, also for a place in an earlier revision.
Json place_json(Location place, const std::string& file) {
  if (std::error_code ignored; place.file && place.file->path != file && !fs::exists(place.file->path, ignored))
    place = {};
  Json physical;
  physical["artifactLocation"]["uri"] = uri_of(path_in_repository(place.file ? place.file->path : file));
  Json& region = physical["region"];
  region["startLine"] = place.file ? place.line() : 1;
  if (place.file) {
    const Location end{place.file, place.end, place.end};
    region["startColumn"] = place.column();
    region["endLine"] = end.line();
    region["endColumn"] = end.column();
  }
  return {{"physicalLocation", std::move(physical)}};
}

Json code_flow_json(const Flow& flow, const std::string& file) {
  Json steps = Json::array();
  for (const interpret::Remark& step : flow) {
    Json location = place_json(step.location, file);
    location["message"] = message_json(step.text);
    steps.push_back({{"location", std::move(location)}, {"executionOrder", steps.size() + 1}});
  }
  Json code_flow;
  code_flow["message"] = message_json(flow.back().text);
  code_flow["threadFlows"][0]["locations"] = std::move(steps);
  return code_flow;
}

const char* level_of(const ReportEntry& entry) {
  if (entry.standing == Standing::failed) return "error";
  return entry.standing == Standing::undecided || entry.kind == Kind::warning ? "warning" : "note";
}

Json entry_json(const ReportEntry& entry, const std::string& file) {
  Json result{{"ruleId", entry.name}, {"level", level_of(entry)}, {"message", message_json(entry.whole_text())}};
  result["locations"][0] = place_json(entry.location, file);
  for (const Flow& flow : entry.flows) result["codeFlows"].push_back(code_flow_json(flow, file));
  return result;
}

Json rule_json(const std::string& name) {
  const auto [summary, advice] = meaning_of(name);
  return {{"id", name},
          {"shortDescription", message_json(summary)},
          {"fullDescription", message_json(summary + " " + advice)},
          {"help", message_json(advice)}};
}

/// GitHub ignores `suppressions`, so as a result a known flaw would be an open alert.
Json notification_json(const ReportEntry& flaw, const std::string& file) {
  return {{"level", "note"},
          {"message", message_json(flaw.whole_text())},
          {"associatedRule", {{"id", flaw.name}}},
          {"locations", Json::array({place_json(flaw.location, file)})}};
}

}  // namespace

std::string render_sarif(const std::vector<ReportSection>& sections, const std::string& version) {
  Json rules = Json::array();
  Json results = Json::array();
  Json known_flaws = Json::array();
  std::set<std::string> names;
  bool complete = true;
  for (const ReportSection& section : sections) {
    for (const ReportEntry& entry : section.entries) {
      if (names.insert(entry.name).second) rules.push_back(rule_json(entry.name));
      if (entry.kind == Kind::known_flaw && entry.standing == Standing::passed) {
        known_flaws.push_back(notification_json(entry, section.file));
      } else if (!entry.is_plain_pass()) {
        results.push_back(entry_json(entry, section.file));
      }
      complete = complete && entry.kind != Kind::error;
    }
  }
  Json log{{"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"},
           {"version", "2.1.0"}};
  Json& run = log["runs"][0];
  run["tool"]["driver"] = {{"name", "orcheck"}, {"version", version}, {"rules", std::move(rules)}};
  run["invocations"][0] = {{"executionSuccessful", complete}, {"toolExecutionNotifications", std::move(known_flaws)}};
  run["columnKind"] = "unicodeCodePoints";
  run["results"] = std::move(results);
  return log.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace orcheck::report
