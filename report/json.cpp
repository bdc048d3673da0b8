#include "report/json.hpp"

#include <nlohmann/json.hpp>

#include "model/interpreter.hpp"
#include "model/words.hpp"
#include "report/summary.hpp"

namespace orcheck {
namespace {

using Json = nlohmann::ordered_json;

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

/// One that needs more than 64 bits is a string of digits, so that it stays exact.
Json integer_json(Int value) {
  if (value.is_small()) return value.small();
  Json number = Json::parse(value.str(), nullptr, false);
  return number.is_number_integer() ? number : Json(value.str());
}

Json value_json(const Model& model, const Type& type, const Value& value) {
  if (type.is_set) {
    const Type element = type.element();
    Json members = Json::array();
    for (const Int member : ordered_members(type, value)) members.push_back(value_json(model, element, {member}));
    return members;
  }
  if (type.kind == Type::Kind::boolean) return value.scalar != 0;
  if (type.kind == Type::Kind::integer) return integer_json(value.scalar);
  return value.scalar == none_value ? Json() : Json(value_text(model, type, value));
}

/// The entries under the keys from `level` on, taken from `cell`, which moves past them.
Json entries_json(const Model& model, const Variable& variable, std::size_t level, const Value*& cell) {
  if (level == variable.keys.size()) return value_json(model, variable.type, *cell++);
  Json::object_t entries;
  for (const Int key : variable.keys[level].scalars()) {
    entries.emplace_back(value_text(model, variable.keys[level], {key}),
                         entries_json(model, variable, level + 1, cell));
  }
  return entries;
}

Json variable_json(const Model& model, const Variable& variable, const std::vector<Value>& cells) {
  const Value* cell = &cells[variable.first_cell];
  return entries_json(model, variable, 0, cell);
}

Json locals_json(const Model& model, const std::vector<Local>& locals, const std::vector<Value>& values) {
  Json object = Json::object();
  for (std::size_t i = 0; i < values.size(); ++i) object[locals[i].name] = value_json(model, locals[i].type, values[i]);
  return object;
}

Json location_json(const Location& location) {
  if (!location.file) return nullptr;
  return {{"file", location.file->path}, {"line", location.line()}, {"column", location.column()}};
}

const char* name_of(Action::Kind kind) {
  return kind == Action::Kind::step ? "step" : kind == Action::Kind::event ? "event" : "attempt";
}

/// Takes the move, and adds to its step whatever else a replay needs. Only the interpreter knows a choice's type.
void add_replay(const Model& model, const Move& move, State& state, Json& step) {
  Json choices = Json::array();
  const Choose choose = [&](const Type& type) {
    const Value& choice = move.choices.at(choices.size());
    choices.push_back(value_json(model, type, choice));
    return choice;
  };
  std::optional<Outcome> outcome = take_step(model, state, move.action, move.fields, choose, move.context);
  const Action& action = model.actions[move.action];
  const std::vector<Local>& fields = fields_of(model, action);
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (move.fields[i] == outcome.value().fields[i]) continue;
    step["results_at_start"][fields[i].name] = value_json(model, fields[i].type, move.fields[i]);
  }
  if (!choices.empty()) step["choices"] = std::move(choices);

  const auto calls_it = [&](const Action& other) { return other.event == action.event; };
  if (action.kind == Action::Kind::attempt && std::ranges::count_if(model.actions, calls_it) > 1) {
    step["call"] = std::count_if(model.actions.begin(), model.actions.begin() + move.action, calls_it);
  }
  state = std::move(outcome.value().next);
}

Json step_json(const Model& model, const StoryStep& step, const Move& move, State& state) {
  const Action& action = model.actions[step.action];
  Json json{{"kind", name_of(action.kind)},
            {"name", action.event < 0 ? action.name : model.events[action.event].name},
            {"fields", locals_json(model, fields_of(model, action), step.fields)}};
  if (action.kind == Action::Kind::attempt) {
    if (!model.context.empty()) json["context"] = locals_json(model, model.context, move.context);
    json["accepted"] = step.accepted;
    json["reason"] = step.reason ? Json(name_of(*step.reason)) : Json();
  }
  json["changes"] = Json::object();
  if (step.faulty) json["faulty"] = true;
  add_replay(model, move, state, json);
  Json& changes = json["changes"];
  for (const Change& change : step.changes) {
    const Variable& variable = variable_of(model, change.cell);
    if (!changes.contains(variable.name)) changes[variable.name] = variable_json(model, variable, state.cells);
  }
  return json;
}

Json trace_json(const Model& model, const std::optional<Story>& story, bool shortest = false,
                const std::vector<Local>& params = {}) {
  if (!story) return nullptr;
  const Run& run = story->run;
  Json initial = Json::object();
  for (const Variable& variable : model.variables) initial[variable.name] = variable_json(model, variable, run.initial);
  Json trace{{"shortest", shortest}, {"initial", std::move(initial)}, {"loop", run.loop ? Json(*run.loop) : Json()}};
  if (!params.empty()) trace["arguments"] = locals_json(model, params, run.arguments);

  Json steps = Json::array();
  State state{run.initial};
  for (std::size_t i = 0; i < run.moves.size(); ++i) {
    steps.push_back(step_json(model, story->steps[i], run.moves[i], state));
  }
  trace["steps"] = std::move(steps);
  return trace;
}

std::string with_remarks(std::string text, const Story& story) {
  for (const Remark& remark : story.remarks) text += "\n" + remark.text;
  return text;
}

std::string explanation_of(const Model& model, const Result& result) {
  const std::string text =
      model.goals[result.goal].name + " is " + label_of(model, result) + ": " + headline_of(model, result) + ".";
  return result.story ? with_remarks(text, *result.story) : text;
}

Json result_json(const Model& model, const Result& result) {
  const Goal& goal = model.goals[result.goal];
  Json further = Json::array();
  for (const Story& story : result.further_stories) {
    further.push_back({{"explanation", with_remarks(goal.name + " is also refuted: " + story.headline + ".", story)},
                       {"location", location_json(story.location)},
                       {"trace", trace_json(model, story, false, goal.params)}});
  }
  return {{"name", goal.name},
          {"kind", goal.is_property() ? name_of(goal.kind) : "obligation"},
          {"verdict", name_of(result.verdict)},
          {"expected", goal.expected_flaw.file ? Json("refuted") : Json()},
          {"depth", result.depth ? Json(*result.depth) : Json()},
          {"engine", text_or_null(result.engine)},
          {"solver", text_or_null(result.solver)},
          {"explanation", explanation_of(model, result)},
          {"limitation", text_or_null(result.limitation)},
          {"location", location_json(location_of(model, result))},
          {"trace", trace_json(model, result.story, result.shortest, goal.params)},
          {"further", std::move(further)}};
}

Json warning_json(const Model& model, const Warning& warning) {
  return {{"code", warning.code},
          {"message", warning.message},
          {"location", location_json(warning.location)},
          {"trace", trace_json(model, warning.story)}};
}

Json statistics_json(const Statistics& statistics) {
  Json work = Json::object();
  for (const auto& [activity, effort] : statistics.efforts)
    work[activity] = {{"seconds", effort.seconds}, {"solver_calls", effort.solver_calls}};
  Json largest = Json::array();
  for (const Statistics::Share& share : statistics.largest) {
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

Json difference_json(const Model& model, const std::optional<Story>& story) {
  Json trace = trace_json(model, story);
  if (!story) return trace;
  trace.erase("shortest");
  trace["explanation"] = with_remarks(story->headline + ".", *story);
  trace["location"] = location_json(story->location);
  return trace;
}

std::string as_line(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n"; }

}  // namespace

std::string render_json(const Model& model, const CheckReport& report) {
  Json constants = Json::object();
  for (const Constant* constant : covered_constants(model)) {
    constants[constant->name] = value_json(model, constant->type, {constant->value});
  }
  Json results = Json::array();
  for (const Result& result : report.results) results.push_back(result_json(model, result));
  Json warnings = Json::array();
  for (const Warning& warning : report.warnings) warnings.push_back(warning_json(model, warning));
  const std::optional<bool>& exact = report.accepts_exactly_certified;
  Json json{{"format", 1},
            {"model", model.path},
            {"scope", model.scope == Scope::any ? "any" : "system"},
            {"constants", std::move(constants)},
            {"results", std::move(results)},
            {"accepts_exactly_certified", exact ? Json(*exact) : Json()},
            {"warnings", std::move(warnings)}};
  if (report.statistics) json["stats"] = statistics_json(*report.statistics);
  return as_line(json);
}

std::string render_json(const Model& old_model, const Model& new_model, const DiffReport& report) {
  Json json{{"format", 1}, {"old", old_model.path}, {"new", new_model.path}};
  for (const SetDifference& set : report.sets) {
    json[set.name] = {{"relation", name_of(set.relation)},
                      {"proved", set.certainty == Verdict::proved},
                      {"certainty", name_of(set.certainty)},
                      {"limitation", text_or_null(set.limitation)},
                      {"looser", difference_json(new_model, set.looser)},
                      {"stricter", difference_json(old_model, set.stricter)}};
  }
  Json names = Json::array();
  Json losses = Json::array();
  for (const LostProperty& lost : report.lost) {
    names.push_back(lost.name);
    losses.push_back({{"name", lost.name},
                      {"location", location_json(lost.location)},
                      {"now", lost.now ? result_json(new_model, *lost.now) : Json()}});
  }
  json["lost"] = std::move(names);
  json["losses"] = std::move(losses);
  json["undecided"] = report.undecided;
  json["warnings"] = Json::array();
  for (const Warning& warning : report.warnings) json["warnings"].push_back(warning_json(new_model, warning));
  return as_line(json);
}

}  // namespace orcheck
