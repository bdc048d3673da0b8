#include "report/entries.hpp"

#include <fmt/format.h>

#include "model/spelling.hpp"
#include "report/error.hpp"
#include "report/printable.hpp"
#include "report/story_text.hpp"

namespace orcheck::report {
namespace {

using Kind = ReportEntry::Kind;

void add_paragraph(ReportEntry& entry, const std::string& paragraph) {
  entry.details += (entry.details.empty() || paragraph.empty() ? "" : "\n") + paragraph;
}

void add_story(ReportEntry& entry, const Model& model, const interpret::Story& story, const Style& style) {
  add_paragraph(entry, story_text(model, story, style));
  Flow& flow = entry.flows.emplace_back();
  for (std::size_t index = 0; index < story.steps.size(); ++index) {
    const interpret::StoryStep& step = story.steps[index];
    flow.push_back({step_summary(model, story, index),
                    step.decided_at.file ? step.decided_at : model.actions[step.action].location});
  }
  flow.push_back({story.headline, story.location.file ? story.location : entry.location});
}

void add_titled_story(ReportEntry& entry, const std::string& title, const Model& model, const interpret::Story& story,
                      const Style& style) {
  add_paragraph(entry, fmt::format("  {}: {}.\n", title, printable_line(story.headline)));
  add_story(entry, model, story, style);
}

ReportEntry entry_of(const Model& model, const verify::Result& result, const Demands& demands, const Style& style) {
  ReportEntry entry{is_known_flaw(result) ? Kind::known_flaw : Kind::result,
                    standing_of(result, demands),
                    model.goals[result.goal].name,
                    label_of(result),
                    headline_of(model, result),
                    location_of(model, result)};
  if (misses_its_flaw(result)) {
    entry.details = missing_flaw_text(result, style);
  } else if (result.verdict == verify::Verdict::refuted && result.story) {
    add_story(entry, model, *result.story, style);
    for (const interpret::Story& story : result.further_stories)
      add_titled_story(entry, "Also refuted", model, story, style);
    add_paragraph(entry, remarks_text({{result.limitation}}, style));
  } else if (result.verdict != verify::Verdict::proved) {
    entry.details = remarks_text({{result.limitation, entry.location}}, style);
  }
  return entry;
}

std::string difference_text(const verify::SetDifference& set) {
  const bool proved = set.certainty == verify::Verdict::proved;
  switch (set.relation) {
    case verify::SetRelation::equivalent:
      return proved ? fmt::format("the same attempts are {}, in runs of every length", set.name)
                    : "no difference was found, but none is ruled out";
    case verify::SetRelation::looser: return fmt::format("an attempt is {} now that was not before", set.name);
    case verify::SetRelation::stricter: return fmt::format("an attempt that was {} no longer is", set.name);
    case verify::SetRelation::incomparable:
      return fmt::format("an attempt is {} now that was not before, and another no longer is", set.name);
  }
  return "";
}

ReportEntry entry_of(const Model& old_model, const Model& new_model, const verify::SetDifference& set,
                     const Demands& demands, const Style& style) {
  ReportEntry entry{Kind::result, standing_of(set, demands), set.name, name_of(set.relation), difference_text(set)};
  if (set.looser) {
    entry.location = set.looser->location;
    add_titled_story(entry, "In a run of the new model", new_model, *set.looser, style);
  }
  if (set.stricter) add_titled_story(entry, "In a run of the old model", old_model, *set.stricter, style);
  if (set.certainty != verify::Verdict::proved) {
    entry.label += fmt::format(" ({})", name_of(set.certainty));
    add_paragraph(entry, remarks_text({{set.limitation}}, style));
  }
  return entry;
}

ReportEntry entry_of(const Model* host, const verify::LostProperty& lost, const Style& style) {
  ReportEntry entry{Kind::result, Standing::failed, lost.name, "lost", "the new model has dropped it", lost.location};
  if (lost.now) entry.headline = "it held before, and now " + headline_of(*host, *lost.now);
  if (lost.now && lost.now->story) {
    add_story(entry, *host, *lost.now->story, style);
  } else {
    entry.details = remarks_text({{"", lost.location}}, style);
  }
  return entry;
}

}  // namespace

std::string ReportEntry::sentence() const {
  return kind == Kind::warning || kind == Kind::error ? headline : fmt::format("{} is {}: {}.", name, label, headline);
}

ReportSection section_of(const Model& model, const verify::CheckReport& report, const Demands& demands) {
  ReportSection section{model.path, model.path};
  for (const VerdictCount& count : counts_of(report)) {
    section.summary += (section.summary.empty() ? "" : ", ") + count.text;
  }
  if (model.scope == Scope::any) section.summary += " (under --scope any)";
  for (const verify::Result& result : report.results) section.entries.push_back(entry_of(model, result, demands, {}));
  for (const verify::Warning& warning : report.warnings) {
    ReportEntry entry{Kind::warning,   demands.no_warning ? Standing::failed : Standing::passed,
                      warning.code,    "warning",
                      warning.message, warning.location};
    if (warning.story) add_story(entry, model, *warning.story, {});
    section.entries.push_back(std::move(entry));
  }
  return section;
}

ReportSection section_of(const Model& old_model, const Model& new_model, const verify::DiffReport& report,
                         const Demands& demands, const Style& style) {
  ReportSection section{old_model.path + " -> " + new_model.path, new_model.path};
  std::vector<std::string> parts;
  for (const verify::SetDifference& set : report.sets) {
    section.entries.push_back(entry_of(old_model, new_model, set, demands, style));
    parts.push_back(set.name + " " + section.entries.back().label);
  }
  for (const verify::LostProperty& lost : report.lost)
    section.entries.push_back(entry_of(report.host.get(), lost, style));
  for (const std::string& name : report.undecided) {
    section.entries.push_back({Kind::result, Standing::undecided, name, "unknown", "it may or may not be lost"});
  }
  for (const std::string& name : report.bounded) {
    section.entries.push_back({Kind::result, demands.proof ? Standing::undecided : Standing::passed, name, "bounded",
                               "no run within the depth breaks it, but it may be lost"});
  }
  for (const verify::Warning& warning : report.warnings) {
    section.entries.push_back({Kind::warning, demands.no_warning ? Standing::failed : Standing::passed, warning.code,
                               "warning", warning.message, warning.location});
  }
  if (!report.lost.empty()) parts.push_back(fmt::format("{} lost", report.lost.size()));
  if (!report.undecided.empty()) parts.push_back(fmt::format("{} unknown", report.undecided.size()));
  if (!report.bounded.empty()) parts.push_back(fmt::format("{} bounded", report.bounded.size()));
  if (!report.warnings.empty()) parts.push_back(counted(std::ssize(report.warnings), "warning"));
  section.summary = joined(parts);
  return section;
}

ReportSection section_of(const std::string& file, const std::vector<Diagnostic>& errors) {
  ReportSection section{file, file, counted(std::ssize(errors), "error")};
  for (const Diagnostic& error : errors) {
    section.entries.push_back({Kind::error, Standing::failed, "not_checked", "error", error.message, error.location,
                               render_error(InputError(std::vector{error}), false)});
  }
  return section;
}

std::string missing_flaw_text(const verify::Result& result, const Style& style) {
  if (!result.expected) return "";
  const std::string& place = result.expected->place;
  const std::string flaw = place.empty() ? "The known flaw" : "The known flaw at " + printable_line(place);
  const std::string advice = result.expected->there == verify::Verdict::proved
                                 ? " is gone. If that is meant, take the name out of this line."
                                 : " was neither found nor ruled out.";
  return remarks_text({{result.limitation}, {flaw + advice, result.expected->location}}, style);
}

}  // namespace orcheck::report
