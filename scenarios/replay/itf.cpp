#include "scenarios/replay/itf.hpp"

#include <fmt/format.h>

#include <set>

#include "model/cells.hpp"
#include "scenarios/replay/json_file.hpp"

namespace orcheck::scenarios {
namespace {

using Kind = Json::value_t;

constexpr const char* action_taken = "mbt::actionTaken";
constexpr const char* picks = "mbt::nondetPicks";
constexpr const char* verdict = "orcheck::verdict";
constexpr const char* reason = "orcheck::reason";
constexpr const char* context = "orcheck::context";
/// What only a replay needs is JSON in a string under this key of `#meta`, as some readers allow only strings there.
constexpr const char* rest = "orcheck";

/// A symbol or an id is a string, and has `"none"`.
bool has_variants(const Type& type) { return type.optional && !type.is_nominal(); }

std::string itf_type(const Type& type) {
  if (has_variants(type)) return fmt::format("None(UNIT) | Some({})", itf_type(without_none(type)));
  if (type.is_collection()) return fmt::format("{}({})", type.is_set() ? "Set" : "Seq", itf_type(type.element()));
  if (type.is_record()) {
    std::vector<std::string> fields;
    for (const Type& field : type.parts) fields.push_back(type.record->fields[fields.size()] + ": " + itf_type(field));
    return fmt::format("{{ {} }}", fmt::join(fields, ", "));
  }
  return type.kind == Type::Kind::boolean ? "Bool" : type.kind == Type::Kind::integer ? "Int" : "Str";
}

std::string itf_type(const Variable& variable) {
  std::string type = itf_type(variable.type);
  for (auto key = variable.keys.rbegin(); key != variable.keys.rend(); ++key)
    type = fmt::format("({} -> {})", itf_type(*key), type);
  return type;
}

Json itf_value(const Type& type, const Json& value) {
  if (has_variants(type))
    return {{"tag", value.is_null() ? "None" : "Some"},
            {"value", value.is_null() ? Json{{"#tup", Json::array()}} : itf_value(without_none(type), value)}};
  if (type.is_record()) {
    Json fields = Json::object();
    for (std::size_t field = 0; field < type.parts.size(); ++field)
      fields[type.record->fields[field]] = itf_value(type.parts[field], value[type.record->fields[field]]);
    return fields;
  }
  if (value.is_array()) {
    Json members = Json::array();
    for (const Json& member : value) members.push_back(itf_value(type.element(), member));
    return type.is_set() ? Json{{"#set", std::move(members)}} : members;
  }
  if (type.kind == Type::Kind::integer) return {{"#bigint", value.is_string() ? value : Json(value.dump())}};
  return value.is_null() ? Json("none") : value;
}

Json itf_entries(const Variable& variable, std::size_t level, const Json& value) {
  if (level == variable.keys.size()) return itf_value(variable.type, value);
  const Type& type = variable.keys[level];
  Json pairs = Json::array();
  for (const auto& [key, entry] : value.items()) {
    const bool is_json = type.kind == Type::Kind::boolean || type.is_record() || has_variants(type);
    const Json typed = !is_json ? Json(key) : key == "none" ? Json() : Json::parse(key);
    pairs.push_back(Json::array({itf_value(type, typed), itf_entries(variable, level + 1, entry)}));
  }
  return {{"#map", std::move(pairs)}};
}

/// A member of a record of options. A variable has one type, so every state has every member.
struct Pick {
  Type type;
  std::string field;
  std::string step;  ///< Set if fields of this name differ in type, so that each step needs a member of its own.
};

using Picks = std::map<std::string, Pick>;

Picks field_picks(const Model& model) {
  std::map<std::string, std::set<std::string>> types;
  for (const Action& action : model.actions) {
    for (const Local& field : fields_of(model, action)) types[field.name].insert(itf_type(field.type));
  }
  Picks all;
  for (const Action& action : model.actions) {
    for (const Local& field : fields_of(model, action)) {
      const bool shared = types[field.name].size() == 1;
      all[shared ? field.name : action.name + "_" + field.name] = {field.type, field.name, shared ? "" : action.name};
    }
  }
  return all;
}

std::string picks_type(const Picks& all) {
  std::vector<std::string> members;
  for (const auto& [name, pick] : all)
    members.push_back(fmt::format("{}: None(UNIT) | Some({})", name, itf_type(pick.type)));
  return fmt::format("{{ {} }}", fmt::join(members, ", "));
}

Json picks_value(const Picks& all, const Json& step, const char* member) {
  const Json values = step.value(member, Json::object());
  Json record = Json::object();
  for (const auto& [name, pick] : all) {
    const bool given = values.contains(pick.field) && (pick.step.empty() || step.at("name") == pick.step);
    record[name] = {{"tag", given ? "Some" : "None"},
                    {"value", given ? itf_value(pick.type, values[pick.field]) : Json{{"#tup", Json::array()}}}};
  }
  return record;
}

std::string only(const Json& object, std::initializer_list<const char*> keys) {
  Json kept = Json::object();
  for (const char* key : keys) {
    if (object.contains(key)) kept[key] = object[key];
  }
  return compact(kept);
}

Json plain_value(const JsonFile& file, const Json& value) {
  if (value.is_array()) {
    Json elements = Json::array();
    for (const Json& element : value) elements.push_back(plain_value(file, element));
    return elements;
  }
  if (!value.is_object()) return value;
  const bool is_variant = value.size() == 2 && value.contains("tag") && value.contains("value");
  if (is_variant && value["tag"] == "None" && value["value"].contains("#tup")) return nullptr;
  if (is_variant && value["tag"] == "Some") return plain_value(file, value["value"]);
  if (!value.empty() && !value.begin().key().starts_with('#')) {
    Json fields = Json::object();
    for (const auto& [name, field] : value.items()) fields[name] = plain_value(file, field);
    return fields;
  }
  if (const Json* digits = file.optional(value, "#bigint", Kind::string)) {
    const Json number = Json::parse(digits->get<std::string>(), nullptr, false);
    return number.is_number_integer() ? number : *digits;
  }
  if (const Json* set = file.optional(value, "#set", Kind::array)) {
    Json members = Json::array();
    for (const Json& member : *set) members.push_back(plain_value(file, member));
    return members;
  }
  Json entries = Json::object();
  for (const Json& pair : file.required(value, "#map", Kind::array)) {
    if (!pair.is_array() || pair.size() != 2) throw file.error(pair, "this must be a key and a value");
    const Json key = pair[0].is_string() ? pair[0] : plain_value(file, pair[0]);
    const bool is_bare = key.is_string() && pair[0].is_string();
    entries[is_bare || pair[0].contains("#bigint") ? (key.is_string() ? key.get<std::string>() : key.dump())
            : key.is_null()                        ? "none"
                                                   : compact(key)] = plain_value(file, pair[1]);
  }
  return entries;
}

Json plain_picks(const JsonFile& file, const Json& record, const std::string& step) {
  Json values = Json::object();
  for (const auto& [name, pick] : record.items()) {
    if (file.required(pick, "tag", Kind::string) != "Some") continue;
    if (!pick.contains("value")) throw file.error(pick, "this needs 'value'");
    values[name] = plain_value(file, pick["value"]);
    if (name.starts_with(step + "_")) values.emplace(name.substr(step.size() + 1), Json(values[name]));
  }
  return values;
}

Json plain_variables(const JsonFile& file, const Json& state) {
  if (!state.is_object()) throw file.error(state, "a state must be an object");
  Json variables = Json::object();
  for (const auto& [name, value] : state.items()) {
    if (name != "#meta" && name.find("::") == std::string::npos) variables[name] = plain_value(file, value);
  }
  return variables;
}

Json rest_of(const JsonFile& file, const Json& object) {
  const Json* meta = file.optional(object, "#meta", Kind::object);
  const Json* text = meta != nullptr ? file.optional(*meta, rest, Kind::string) : nullptr;
  if (text == nullptr) return Json::object();
  const auto is_shallow = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) { return depth < 4; };
  Json parsed = Json::parse(text->get<std::string>(), is_shallow, false);
  if (!parsed.is_object()) throw file.error(*text, "this must hold a JSON object");
  return parsed;
}

Json plain_step(const JsonFile& file, const Json& state) {
  Json step = rest_of(file, state);
  const std::string name = file.required(state, action_taken, Kind::string);
  step["name"] = name;
  step["fields"] = plain_picks(file, file.required(state, picks, Kind::object), name);
  if (const Json* given = file.optional(state, context, Kind::object)) step["context"] = plain_picks(file, *given, "");
  if (const Json* given = file.optional(state, verdict, Kind::string); given != nullptr && *given != "none") {
    if (*given != "accepted" && *given != "rejected")
      throw file.error(*given, "a verdict is 'accepted', 'rejected' or 'none'");
    step["accepted"] = *given == "accepted";
  }
  if (const Json* given = file.optional(state, reason, Kind::string))
    step["reason"] = *given == "none" ? Json() : *given;
  return step;
}

}  // namespace

Json to_itf(const Model& model, const Json& scenario) {
  const Picks fields = field_picks(model);
  Picks contexts;
  for (const Local& local : model.context) contexts[local.name] = {local.type, local.name};

  Json types = Json::object();
  std::vector<Variable> variables = model.variables;
  std::erase_if(variables, [](const Variable& variable) { return variable.owner == Owner::clock; });
  for (const Variable& variable : variables) types[variable.name] = itf_type(variable);
  types.update({{action_taken, "Str"}, {picks, picks_type(fields)}, {verdict, "Str"}, {reason, "Str"}});
  if (!contexts.empty()) types[context] = picks_type(contexts);
  Json names = Json::array();
  for (const auto& entry : types.items()) names.push_back(entry.key());

  Json states = Json::array();
  Json values = scenario["initial"];
  const auto add_state = [&](const Json& step) {
    values.update(step.value("changes", Json::object()));
    Json state = Json::object();
    state["#meta"] = {{"index", states.size()}};
    if (!states.empty()) state["#meta"][rest] = only(step, {"kind", "call", "choices", "results_at_start", "faulty"});
    for (const Variable& variable : variables) state[variable.name] = itf_entries(variable, 0, values[variable.name]);
    state[action_taken] = step["name"];
    state[picks] = picks_value(fields, step, "fields");
    state[verdict] = !step.contains("accepted") ? "none" : step["accepted"] == true ? "accepted" : "rejected";
    state[reason] = itf_value({}, step.value("reason", Json()));
    if (!contexts.empty()) state[context] = picks_value(contexts, step, "context");
    states.push_back(std::move(state));
  };
  add_state({{"name", "init"}});
  for (const Json& step : scenario["steps"]) add_state(step);

  const Json meta{{"format", "ITF"},
                  {"source", scenario["model"]},
                  {"description", fmt::to_string(fmt::join(scenario["shows"].get<std::vector<std::string>>(), "; "))},
                  {"varTypes", std::move(types)},
                  {rest, only(scenario, {"format", "model", "name", "goal", "arguments", "sizes"})}};
  Json itf{{"#meta", meta}, {"vars", std::move(names)}, {"states", std::move(states)}};
  if (!scenario["loop"].is_null()) itf["loop"] = scenario["loop"];
  return itf;
}

Json from_itf(const JsonFile& file, const Json& itf) {
  const Json& states = file.required(itf, "states", Kind::array);
  if (states.empty()) throw file.error(states, "a trace needs a first state");
  Json scenario = rest_of(file, itf);
  Json before = plain_variables(file, states[0]);
  scenario["initial"] = before;
  if (const Json* loop = file.optional(itf, "loop", Kind::number_unsigned)) scenario["loop"] = *loop;
  scenario["steps"] = Json::array();
  for (std::size_t i = 1; i < states.size(); ++i) {
    Json after = plain_variables(file, states[i]);
    Json step = plain_step(file, states[i]);
    step["changes"] = Json::object();
    for (const auto& [name, value] : after.items()) {
      if (!before.contains(name) || before[name] != value) step["changes"][name] = value;
    }
    scenario["steps"].push_back(std::move(step));
    before = std::move(after);
  }
  return scenario;
}

}  // namespace orcheck::scenarios
