#include "scenarios/replay/scenario_file.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "model/spelling.hpp"
#include "scenarios/conform/protocol.hpp"
#include "scenarios/replay/itf.hpp"
#include "scenarios/trace_json.hpp"

namespace orcheck::scenarios {
namespace {

Json messages_json(const Model& model, const Run& run) {
  Json messages = Json::array();
  for (const Message& message : messages_of(model, run)) {
    Json& json = messages.emplace_back(Json::parse(message.line));
    if (!message.expected) continue;
    Json reasons = Json::array();
    for (const ReasonKind reason : message.expected->reasons) reasons.push_back(name_of(reason));
    json["expect"] = {{"accept", message.expected->accept}, {"reasons", std::move(reasons)}};
  }
  return messages;
}

std::string laid_out(const Json& object) {
  std::vector<std::string> members;
  for (const auto& [key, value] : object.items()) {
    if (value.is_array() && !value.empty()) {
      std::vector<std::string> lines;
      for (const Json& element : value) lines.push_back(compact(element));
      members.push_back(fmt::format("\"{}\": [\n    {}\n  ]", key, fmt::join(lines, ",\n    ")));
    } else {
      members.push_back(fmt::format("\"{}\": {}", key, compact(value)));
    }
  }
  return fmt::format("{{\n  {}\n}}\n", fmt::join(members, ",\n  "));
}

}  // namespace

std::string scenario_text(const Model& model, const Scenario& scenario, bool itf) {
  Json json{{"format", 1},
            {"model", std::filesystem::path(model.path).filename().string()},
            {"name", scenario.name},
            {"shows", scenario.shows}};
  const Goal* goal = scenario.goal < 0 ? nullptr : &model.goals[scenario.goal];
  if (goal != nullptr) json["goal"] = goal->name;
  json.update(trace_json(model, scenario.story, false, goal != nullptr ? goal->params : std::vector<Local>()));
  json.erase("shortest");
  if (itf) return laid_out(to_itf(model, json));
  json["messages"] = messages_json(model, scenario.story.run);
  return laid_out(json);
}

}  // namespace orcheck::scenarios
