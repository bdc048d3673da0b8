#include "report/replays.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "report/printable.hpp"
#include "report/story_text.hpp"
#include "scenarios/trace_json.hpp"
#include "support/words.hpp"

namespace orcheck::report {
namespace {

std::string summary_of(const ReplayReport& report) {
  const std::ptrdiff_t differing = report.differing();
  return fmt::format("{} played, {}", counted(std::ssize(report.played), "trace"),
                     differing == 0 ? "the same as stored" : fmt::format("{} different", differing));
}

std::string details_of(const Model& model, const PlayedTrace& played, const Style& style) {
  std::string text = played.replay.story ? trace_text(model, *played.replay.story, style) : "";
  const std::filesystem::path origin = played.stored.model;
  if (!origin.empty() && origin.filename() != std::filesystem::path(model.path).filename())
    text += fmt::format("  It was stored for {}.\n", printable_line(origin.string()));
  return text;
}

Json played_json(const Model& model, const PlayedTrace& played) {
  Json json{{"file", played.stored.file}, {"name", played.stored.name},
            {"outcome", "same"},          {"step", nullptr},
            {"explanation", nullptr},     {"trace", nullptr}};
  if (const std::optional<scenarios::Divergence>& divergence = played.replay.divergence) {
    json.update({{"outcome", divergence->applies ? "ends_otherwise" : "no_longer_applies"},
                 {"step", divergence->step},
                 {"explanation", divergence->message},
                 {"trace", scenarios::trace_json(model, played.replay.story)}});
  }
  return json;
}

}  // namespace

std::ptrdiff_t ReplayReport::differing() const {
  return std::ranges::count_if(played, [](const PlayedTrace& each) { return each.replay.divergence.has_value(); });
}

std::string render_text(const Model& model, const ReplayReport& report, const Style& style) {
  std::string text = fmt::format("{}: {}\n", style.bold(printable_line(model.path)), summary_of(report));
  for (const PlayedTrace& played : report.played) {
    const std::optional<scenarios::Divergence>& divergence = played.replay.divergence;
    if (!divergence) continue;
    const std::string details = details_of(model, played, style);
    text += fmt::format("\n{} ({}) {}.\n{}{}", style.bad(printable_line(played.stored.name)),
                        printable_line(played.stored.file), printable_line(scenarios::divergence_text(*divergence)),
                        details.empty() ? "" : "\n", details);
  }
  return text;
}

std::string render_json(const Model& model, const ReplayReport& report) {
  Json traces = Json::array();
  for (const PlayedTrace& played : report.played) traces.push_back(played_json(model, played));
  return as_line({{"format", 1}, {"model", model.path}, {"traces", std::move(traces)}});
}

std::vector<ReportSection> sections_of(const Model& model, const ReplayReport& report) {
  std::vector<ReportSection> sections{{model.path, model.path, summary_of(report)}};
  for (const PlayedTrace& played : report.played) {
    ReportEntry entry{.name = played.stored.name, .label = "the same", .headline = "it plays as stored"};
    if (const std::optional<scenarios::Divergence>& divergence = played.replay.divergence) {
      entry.standing = Standing::failed;
      entry.label = "different";
      entry.headline = played.stored.file + " " + scenarios::divergence_text(*divergence);
      entry.details = details_of(model, played, {});
    }
    sections.front().entries.push_back(std::move(entry));
  }
  for (const Diagnostic& error : report.errors)
    sections.push_back(section_of(error.location.file ? error.location.file->path : model.path, {error}));
  return sections;
}

}  // namespace orcheck::report
