#include "scenarios/conform/protocol.hpp"

#include <fmt/core.h>

#include <set>

#include "frontend/diagnostics.hpp"
#include "interpret/interpreter.hpp"
#include "interpret/specification.hpp"
#include "model/sizes.hpp"
#include "model/spelling.hpp"
#include "scenarios/tally.hpp"
#include "support/errors.hpp"

namespace orcheck::scenarios {
namespace {

Expectation expectation_of(const Model& model, const interpret::State& before, int event,
                           const interpret::Outcome& outcome) {
  const interpret::Decision& decision = outcome.decision;
  const interpret::Assessment assessment =
      interpret::assess(interpret::Attempt(interpret::view_of(model, before), event, outcome));
  Expectation expected{.accept = decision.accepted,
                       .reached = points_reached(model, model.events[event], decision, assessment)};
  if (decision.accepted) return expected;
  std::set<ReasonKind> kinds;
  for (const interpret::GivenReason& reason : assessment.true_reasons) kinds.insert(reason.kind);
  if (!decision.reasons.empty()) kinds.insert(expected.reason.emplace(decision.reasons.front().kind));
  expected.reasons.assign(kinds.begin(), kinds.end());
  return expected;
}

/// Whether `stale_source` can be diagnosed, which looks at every state of the past.
bool remembers_worlds(const Model& model) {
  return !model.knowledge.claims.empty() &&
         std::ranges::any_of(model.events, [](const Event& event) { return !event.says.empty(); });
}

/// The variables of the world, by name.
Json world_json(const Model& model, const std::vector<Value>& cells) {
  Json world = Json::object();
  for (const Variable& variable : model.variables) {
    if (variable.owner == Owner::world) world[variable.name] = variable_json(model, variable, cells);
  }
  return world;
}

}  // namespace

std::vector<Message> messages_of(const Model& model, const Run& run) {
  const bool tells_of_steps = remembers_worlds(model);
  interpret::State state{run.initial};
  Json world = world_json(model, state.cells);
  Json passed = Json::array();  // The worlds that steps have led to since the last message.
  Json start{{"type", "start"}, {"world", world}};
  if (const Sizes sizes = sizes_of(model); !sizes.empty()) start["sizes"] = sizes;
  if (model.is_timed()) start["now"] = 0;
  std::vector<Message> messages{{as_line(start)}};
  const auto send = [&](Json message, std::optional<Expectation> expected) {
    if (model.is_timed()) message["now"] = value_json(model, time_type(), state.cells[model.clock_cell()]);
    if (!passed.empty()) message["passed"] = std::exchange(passed, Json::array());
    messages.push_back({as_line(message), state.depth + 1, std::move(expected)});
  };

  for (const Move& move : run.moves) {
    std::optional<interpret::Outcome> outcome = interpret::take_move(model, state, move);
    if (!outcome) throw InternalFault(fmt::format("step {} of a run does not replay", state.depth + 1));
    if (outcome->faulty()) break;
    const Action& action = model.actions[move.action];
    Json next = world_json(model, outcome->next.cells);
    if (action.event < 0) {
      if (tells_of_steps && next != world) passed.push_back(next);
    } else {
      const Event& event = model.events[action.event];
      const Json fields = locals_json(model, event.fields, outcome->fields);
      if (action.kind == Action::Kind::attempt) {
        send({{"type", "attempt"},
              {"name", event.name},
              {"fields", fields},
              {"world", world},
              {"proposed", world_json(model, outcome->proposed)},
              {"context", locals_json(model, model.context, outcome->context)}},
             expectation_of(model, state, action.event, *outcome));
      }
      if (outcome->decision.accepted || model.scope == Scope::any) {
        send({{"type", "event"}, {"name", event.name}, {"fields", fields}, {"world", next}}, std::nullopt);
      } else if (event.rejection >= 0) {
        const std::vector<Value> params(outcome->fields.begin(), outcome->fields.begin() + event.param_count);
        send({{"type", "rejected"}, {"name", event.name}, {"fields", locals_json(model, event.fields, params)}},
             std::nullopt);
      }
    }
    world = std::move(next);
    state = std::move(outcome->next);
  }
  return messages;
}

bool agrees(const Answer& answer, const Expectation& expected) {
  return answer.accept == expected.accept &&
         (!answer.reason || std::ranges::count(expected.reasons, *answer.reason) > 0);
}

Json answer_json(const Answer& answer) {
  Json json{{"accept", answer.accept}};
  if (answer.reason) json["reason"] = name_of(*answer.reason);
  return json;
}

std::string answer_line(const Answer& answer) { return as_line(answer_json(answer)); }

Json object_from(std::string_view line) {
  // The library copies and prints JSON by recursion.
  constexpr int deepest = 200;
  const auto is_shallow = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    return depth <= deepest ? true : throw Misfit{"it is not a JSON object"};
  };
  Json json = Json::parse(line, is_shallow, false);
  if (!json.is_object()) throw Misfit{"it is not a JSON object"};
  return json;
}

Answer answer_from(std::string_view line) {
  Json json = object_from(line);
  if (!json["accept"].is_boolean()) throw Misfit{"'accept' must be true or false"};
  const bool accept = json["accept"];
  const Json& reason = json["reason"];
  if (reason.is_null()) return {accept};
  if (accept) throw Misfit{"only a rejection has a reason"};
  const std::vector<std::string_view> names = names_up_to(ReasonKind::unmet);
  const auto name = reason.is_string() ? std::ranges::find(names, reason.get<std::string>()) : names.end();
  if (name == names.end()) throw Misfit{"'reason' must be " + frontend::one_of(names)};
  return {false, static_cast<ReasonKind>(name - names.begin())};
}

std::string excerpt(std::string_view line) {
  constexpr std::size_t longest = 200;
  if (line.ends_with('\n')) line.remove_suffix(1);
  return fmt::format("`{}{}`", line.substr(0, longest), line.size() > longest ? "..." : "");
}

}  // namespace orcheck::scenarios
