#include "report/check.hpp"

#include "model/sizes.hpp"
#include "model/spelling.hpp"
#include "report/json_parts.hpp"
#include "report/summary.hpp"
#include "scenarios/trace_json.hpp"

namespace orcheck::report {
namespace {

std::string explanation_of(const Model& model, const verify::Result& result) {
  const std::string text =
      model.goals[result.goal].name + " is " + label_of(result) + ": " + headline_of(model, result) + ".";
  return result.story ? with_remarks(text, *result.story) : text;
}

Json result_json(const Model& model, const verify::Result& result) {
  const Goal& goal = model.goals[result.goal];
  Json further = Json::array();
  for (const interpret::Story& story : result.further_stories) {
    further.push_back({{"explanation", with_remarks(goal.name + " is also refuted: " + story.headline + ".", story)},
                       {"location", location_json(story.location)},
                       {"trace", scenarios::trace_json(model, story, false, goal.params)}});
  }
  Json open = Json::array();
  for (const verify::OpenCase& each : result.open)
    open.push_back({{"operation", each.operation}, {"location", location_json(each.location)}});
  Json json{{"name", goal.name},
            {"kind", goal.is_property() ? name_of(goal.kind) : "obligation"},
            {"verdict", name_of(result.verdict)},
            {"expected", result.expected ? Json("refuted") : Json()},
            {"depth", result.depth ? Json(*result.depth) : Json()},
            {"engine", text_or_null(result.engine)},
            {"solver", text_or_null(result.solver)},
            {"explanation", explanation_of(model, result)},
            {"limitation", text_or_null(result.limitation)},
            {"open", std::move(open)},
            {"location", location_json(location_of(model, result))},
            {"trace", scenarios::trace_json(model, result.story, result.shortest, goal.params)},
            {"further", std::move(further)}};
  if (!result.story && !result.sizes.empty()) json["sizes_covered"] = result.sizes;
  if (!result.invariant.empty()) json["invariant"] = result.invariant;
  return json;
}

Json warning_json(const Model& model, const verify::Warning& warning) {
  return {{"code", warning.code},
          {"message", warning.message},
          {"location", location_json(warning.location)},
          {"trace", scenarios::trace_json(model, warning.story)}};
}

Json statistics_json(const verify::Statistics& statistics) {
  Json work = Json::object();
  for (const auto& [activity, effort] : statistics.efforts)
    work[activity] = {{"seconds", effort.seconds}, {"solver_calls", effort.solver_calls}};
  Json largest = Json::array();
  for (const verify::Statistics::Share& share : statistics.largest) {
    largest.push_back({{"what", share.what},
                       {"location", location_json(share.location)},
                       {"bits", share.bits},
                       {"advice", share.advice}});
  }
  return {{"seconds", statistics.seconds},
          {"work", std::move(work)},
          {"state_bits", statistics.state_bits},
          {"bits_in_cone", statistics.bits_in_cone},
          {"bits_after_symmetry", statistics.bits_after_symmetry},
          {"largest", std::move(largest)},
          {"advice", statistics.advice}};
}

Json difference_json(const Model& model, const std::optional<interpret::Story>& story) {
  Json trace = scenarios::trace_json(model, story);
  if (!story) return trace;
  trace.erase("shortest");
  trace["explanation"] = with_remarks(story->headline + ".", *story);
  trace["location"] = location_json(story->location);
  return trace;
}

}  // namespace

std::string render_json(const Model& model, const verify::CheckReport& report) {
  Json constants = Json::object();
  for (const Constant* constant : covered_constants(model)) {
    constants[constant->name] = scenarios::value_json(model, constant->type, {constant->value});
  }
  Json results = Json::array();
  for (const verify::Result& result : report.results) results.push_back(result_json(model, result));
  Json warnings = Json::array();
  for (const verify::Warning& warning : report.warnings) warnings.push_back(warning_json(model, warning));
  const std::optional<bool>& exact = report.accepts_exactly_certified;
  Json json{{"format", 1},
            {"model", model.path},
            {"scope", model.scope == Scope::any ? "any" : "system"},
            {"constants", std::move(constants)},
            {"results", std::move(results)},
            {"accepts_exactly_certified", exact ? Json(*exact) : Json()},
            {"warnings", std::move(warnings)}};
  if (!declared_open_types(model).empty()) json["open_types"] = declared_open_types(model);
  if (const Sizes sizes = sizes_of(model); !sizes.empty()) json["sizes"] = sizes;
  if (report.statistics) json["stats"] = statistics_json(*report.statistics);
  return as_line(json);
}

std::string render_json(const Model& old_model, const Model& new_model, const verify::DiffReport& report) {
  Json json{{"format", 1}, {"old", old_model.path}, {"new", new_model.path}};
  for (const verify::SetDifference& set : report.sets) {
    json[set.name] = {{"relation", name_of(set.relation)},
                      {"proved", set.certainty == verify::Verdict::proved},
                      {"certainty", name_of(set.certainty)},
                      {"limitation", text_or_null(set.limitation)},
                      {"looser", difference_json(new_model, set.looser)},
                      {"stricter", difference_json(old_model, set.stricter)}};
  }
  Json names = Json::array();
  Json losses = Json::array();
  for (const verify::LostProperty& lost : report.lost) {
    names.push_back(lost.name);
    losses.push_back({{"name", lost.name},
                      {"location", location_json(lost.location)},
                      {"now", lost.now ? result_json(*report.host, *lost.now) : Json()}});
  }
  json["lost"] = std::move(names);
  json["losses"] = std::move(losses);
  json["undecided"] = report.undecided;
  json["bounded"] = report.bounded;
  json["warnings"] = Json::array();
  for (const verify::Warning& warning : report.warnings) json["warnings"].push_back(warning_json(new_model, warning));
  return as_line(json);
}

}  // namespace orcheck::report
