#include "report/conform.hpp"

#include <fmt/format.h>

#include "model/spelling.hpp"
#include "report/json_parts.hpp"
#include "report/printable.hpp"
#include "report/story_text.hpp"
#include "scenarios/trace_json.hpp"

namespace orcheck::report {
namespace {

std::string mismatch_text(const Model& model, const scenarios::Mismatch& mismatch, const Style& style) {
  const std::string others = mismatch.count > 1 ? ", and in " + counted(mismatch.count - 1, "more run") : "";
  return fmt::format("{}\n  Found in {}{}.\n", story_text(model, mismatch.story, style),
                     printable_line(mismatch.found_in), others);
}

std::string verdict_text(const scenarios::ConformReport& report, const Style& style) {
  const std::size_t count = report.mismatches.size();
  if (count > 0) return style.bad(fmt::format("{} {}", count, count == 1 ? "mismatch" : "mismatches"));
  if (report.failure) return style.bad("the program failed");
  return report.doubts.empty() ? style.good("the program conforms") : style.open("undecided");
}

const char* trial_label(const scenarios::Trial& trial) {
  return !trial.mismatches.empty() ? "mismatched" : trial.played < trial.planned ? "unfinished" : "matched";
}

ReportEntry entry_of(const Model& model, const scenarios::ConformReport& report, const scenarios::Trial& trial) {
  ReportEntry entry{
      .name = trial.name, .label = trial_label(trial), .headline = "the program answers as the model does"};
  if (trial.played < trial.planned) {
    entry.standing = Standing::undecided;
    entry.headline = "the test ended early";
  }
  for (const int index : trial.mismatches) {
    const scenarios::Mismatch& mismatch = report.mismatches[index];
    if (entry.details.empty()) {
      entry.standing = Standing::failed;
      entry.headline = mismatch.story.headline;
      entry.location = mismatch.story.location;
    } else {
      entry.details += fmt::format("\nAlso, {}.\n\n", mismatch.story.headline);
    }
    entry.details += mismatch_text(model, mismatch, {});
  }
  return entry;
}

Json mismatch_json(const Model& model, const scenarios::Mismatch& mismatch) {
  const interpret::Story& story = mismatch.story;
  Json expected = scenarios::answer_json({mismatch.expected.accept, mismatch.expected.reason});
  expected["reasons"] = Json::array();
  for (const ReasonKind kind : mismatch.expected.reasons) expected["reasons"].push_back(name_of(kind));
  return {{"found_in", mismatch.found_in},
          {"count", mismatch.count},
          {"answer", scenarios::answer_json(mismatch.answer)},
          {"expected", std::move(expected)},
          {"explanation", with_remarks(story.headline, story)},
          {"location", location_json(story.location)},
          {"trace", scenarios::trace_json(model, story)}};
}

scenarios::Reach reach_of(const scenarios::ConformReport& report, std::size_t point) {
  return point < report.shortfall.points.size() ? report.shortfall.points[point] : scenarios::Reach::unknown;
}

Location place_of(const Model& model, const scenarios::TestPoint& point) {
  return point.location.file ? point.location : model.events[point.operation].location;
}

std::string point_text(const Model& model, const scenarios::TestPoint& point) {
  const std::string operation = point.operation < 0 ? "" : model.events[point.operation].name + ": ";
  if (!point.location.file) return operation + "it is accepted";
  return operation + quoted(point.location) + (point.kind == scenarios::TestPoint::Kind::clause ? " fails" : "");
}

std::string tally_text(const Model& model, const scenarios::ConformReport& report) {
  if (report.tally.verdicts.empty()) return "";
  std::string text = "\n  accepted  rejected\n";
  for (const auto& [operation, verdicts] : report.tally.verdicts)
    text += fmt::format("  {:8}  {:8}  {}\n", verdicts.accepted, verdicts.rejected, model.events[operation].name);
  // A run ends at its first mismatch, so what lies beyond says little.
  if (report.tally.unreached.empty() || !report.mismatches.empty() || report.failure) return text;
  text += "\nNever reached:\n";
  const char* bounded = report.shortfall.has_open_types ? ", and no run has it within the depth, at the sizes searched"
                                                        : ", and no run within the depth has it";
  const std::array causes{"", ", though a run can have it", bounded, ", and no run has it"};
  for (std::size_t index = 0; index < report.tally.unreached.size(); ++index) {
    const scenarios::TestPoint& point = report.tally.unreached[index];
    text += printable(fmt::format("  {}  {}{}\n", line_reference(place_of(model, point)), point_text(model, point),
                                  causes.at(static_cast<std::size_t>(reach_of(report, index)))));
  }
  return text;
}

Json operations_json(const Model& model, const scenarios::Tally& tally) {
  Json operations = Json::array();
  for (const auto& [operation, verdicts] : tally.verdicts)
    operations.push_back(
        {{"name", model.events[operation].name}, {"accepted", verdicts.accepted}, {"rejected", verdicts.rejected}});
  return operations;
}

Json unreached_json(const Model& model, const scenarios::ConformReport& report) {
  Json points = Json::array();
  for (const scenarios::TestPoint& point : report.tally.unreached) {
    points.push_back({{"operation", point.operation < 0 ? Json() : Json(model.events[point.operation].name)},
                      {"kind", std::array{"accept", "reject", "clause"}.at(static_cast<std::size_t>(point.kind))},
                      {"explanation", point_text(model, point)},
                      {"location", location_json(place_of(model, point))},
                      {"reach", std::array{"unknown", "reachable", "bounded", "unreachable"}.at(
                                    static_cast<std::size_t>(reach_of(report, points.size())))}});
  }
  return points;
}

}  // namespace

std::string render_text(const Model& model, const scenarios::ConformReport& report, const Style& style) {
  const auto scenarios = std::ranges::count(report.scenarios, 1, &scenarios::Trial::played);
  std::string text =
      fmt::format("{}: {} ({} and {} of seed {}: {}, {})\n", printable_line(model.path), verdict_text(report, style),
                  counted(scenarios, "scenario"), counted(report.random.played, "random run"), report.seed,
                  counted(report.steps, "step"), counted(report.attempts, "attempt"));
  for (const scenarios::Mismatch& mismatch : report.mismatches) {
    text += fmt::format("\n{}: {}.\n\n{}", style.bad("mismatch"), mismatch.story.headline,
                        mismatch_text(model, mismatch, style));
  }
  text += tally_text(model, report);
  for (const std::string& doubt : report.doubts) {
    text += fmt::format("\n{}: {}.\n", style.open("incomplete"), printable_line(doubt));
  }
  return text;
}

std::string render_json(const Model& model, const scenarios::ConformReport& report) {
  Json scenarios = Json::array();
  for (const scenarios::Trial& trial : report.scenarios) {
    scenarios.push_back({{"name", trial.name}, {"result", trial_label(trial)}, {"mismatches", trial.mismatches}});
  }
  Json mismatches = Json::array();
  for (const scenarios::Mismatch& mismatch : report.mismatches) mismatches.push_back(mismatch_json(model, mismatch));
  const scenarios::Trial& random = report.random;
  return as_line(
      {{"format", 1},
       {"model", model.path},
       {"scenarios", std::move(scenarios)},
       {"random",
        {{"seed", report.seed},
         {"runs", random.played},
         {"result", trial_label(random)},
         {"mismatches", random.mismatches}}},
       {"steps", report.steps},
       {"attempts", report.attempts},
       {"operations", operations_json(model, report.tally)},
       {"unreached", unreached_json(model, report)},
       {"mismatches", std::move(mismatches)},
       {"incomplete", report.doubts},
       {"error", report.failure ? Json{{"message", *report.failure}, {"stderr", report.last_errors}} : Json()}});
}

ReportSection section_of(const Model& model, const scenarios::ConformReport& report) {
  ReportSection section{model.path, model.path, verdict_text(report, {})};
  for (const scenarios::Trial& trial : report.scenarios) section.entries.push_back(entry_of(model, report, trial));
  if (report.random.planned > 0) section.entries.push_back(entry_of(model, report, report.random));
  if (!section.entries.empty()) section.entries.back().details += tally_text(model, report);
  const auto add_error = [&](Standing standing, const char* name, const std::string& message, std::string details) {
    section.entries.push_back({ReportEntry::Kind::error, standing, name, "error", message, {}, std::move(details)});
  };
  if (report.failure) add_error(Standing::failed, "the program", *report.failure, last_errors_text(report));
  for (const std::string& doubt : report.doubts) add_error(Standing::undecided, "incomplete", doubt, "");
  return section;
}

std::string last_errors_text(const scenarios::ConformReport& report) {
  if (report.last_errors.empty()) return "It wrote nothing to its standard error.\n";
  std::string text = "The last lines of its standard error:\n";
  for (const std::string& line : report.last_errors) text += "  | " + printable_line(line) + "\n";
  return text;
}

}  // namespace orcheck::report
