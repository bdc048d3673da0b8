#include "scenarios/trace_json.hpp"

#include "interpret/interpreter.hpp"
#include "model/sizes.hpp"
#include "model/spelling.hpp"

namespace orcheck::scenarios {
namespace {

/// Takes the move, and adds to its step whatever else a replay needs. Only the interpreter knows a choice's type.
void add_replay(const Model& model, const Move& move, interpret::State& state, Json& step) {
  Json choices = Json::array();
  const interpret::Choose choose = [&](const Type& type) {
    const Value& choice = move.choices.at(choices.size());
    choices.push_back(value_json(model, type, choice));
    return choice;
  };
  std::optional<interpret::Outcome> outcome =
      interpret::take_step(model, state, move.action, move.fields, choose, move.context);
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

Json step_json(const Model& model, const interpret::StoryStep& step, const Move& move, interpret::State& state) {
  const Action& action = model.actions[step.action];
  Json json{{"kind", name_of(action.kind)},
            {"name", action.name},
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
  for (const interpret::Change& change : step.changes) {
    const Variable& variable = variable_of(model, change.cell);
    if (!changes.contains(variable.name) && variable.owner != Owner::clock)
      changes[variable.name] = variable_json(model, variable, state.cells);
  }
  return json;
}

}  // namespace

const char* name_of(Action::Kind kind) {
  return kind == Action::Kind::step    ? "step"
         : kind == Action::Kind::event ? "event"
         : kind == Action::Kind::wait  ? "wait"
                                       : "attempt";
}

Json trace_json(const Model& written, const std::optional<interpret::Story>& story, bool shortest,
                const std::vector<Local>& params) {
  if (!story) return nullptr;
  const Model& model = story->instance.or_else(written);
  const Run& run = story->run;
  Json initial = Json::object();
  for (const Variable& variable : model.variables) {
    if (variable.owner != Owner::clock) initial[variable.name] = variable_json(model, variable, run.initial);
  }
  Json trace{{"shortest", shortest}, {"initial", std::move(initial)}, {"loop", run.loop ? Json(*run.loop) : Json()}};
  if (const Sizes sizes = sizes_of(model); !sizes.empty()) trace["sizes"] = sizes;
  if (!params.empty()) trace["arguments"] = locals_json(model, params, run.arguments);

  Json steps = Json::array();
  interpret::State state{run.initial};
  for (std::size_t i = 0; i < run.moves.size(); ++i) {
    steps.push_back(step_json(model, story->steps[i], run.moves[i], state));
  }
  trace["steps"] = std::move(steps);
  return trace;
}

}  // namespace orcheck::scenarios
