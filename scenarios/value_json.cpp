#include "scenarios/value_json.hpp"

#include <fmt/format.h>

#include <cmath>

#include "model/cells.hpp"
#include "model/spelling.hpp"

namespace orcheck::scenarios {
namespace {

/// One that needs more than 64 bits is a string of digits, so that it stays exact.
Json integer_json(Int value) {
  if (value.is_small()) return value.small();
  Json number = Json::parse(value.str(), nullptr, false);
  return number.is_number_integer() ? number : Json(value.str());
}

/// The entries under the keys from `level` on, taken from `cell`, which moves past them.
Json entries_json(const Model& model, const Variable& variable, std::size_t level, const Value*& cell) {
  if (level == variable.keys.size()) return value_json(model, variable.type, *cell++);
  Json::object_t entries;
  for (const Value& key : variable.keys[level].values()) {
    entries.emplace_back(key_json(model, variable.keys[level], key), entries_json(model, variable, level + 1, cell));
  }
  return entries;
}

std::optional<Int> integer_in(std::string_view text) {
  constexpr std::size_t most_digits = 2000;
  return text.size() > most_digits ? std::nullopt : Int::parse(text);
}

std::optional<Int> scalar_from(const Model& model, const Type& type, const Json& json) {
  if (type.kind == Type::Kind::boolean) return json.is_boolean() ? std::optional<Int>(json == true) : std::nullopt;
  const std::string* text = json.get_ptr<const std::string*>();
  if (type.kind == Type::Kind::integer) {
    if (json.is_number_integer()) return integer_in(json.dump());
    // Some tools write every number with a point. Up to here, a double holds each integer exactly.
    constexpr double exact = 9e15;
    const double* number = json.get_ptr<const double*>();
    if (number != nullptr && std::abs(*number) < exact && std::trunc(*number) == *number)
      return static_cast<std::int64_t>(*number);
    return text != nullptr ? integer_in(*text) : std::nullopt;
  }

  if (text == nullptr) return std::nullopt;
  if (type.kind == Type::Kind::symbol) {
    const auto symbol = std::ranges::find(model.symbols, *text);
    return symbol == model.symbols.end() ? std::nullopt : std::optional<Int>(symbol - model.symbols.begin());
  }
  const std::string prefix = model.id_types[type.id_type].name + "#";
  const std::optional<Int> number = text->starts_with(prefix) ? integer_in(text->substr(prefix.size())) : std::nullopt;
  return number && *number > 0 ? std::optional(*number - 1) : std::nullopt;
}

std::optional<Value> value_in(const Model& model, const Type& type, const Json& json);

std::optional<Value> record_in(const Model& model, const Type& type, const Json& json) {
  if (!json.is_object()) return std::nullopt;
  Value record;
  for (const Type& field : type.parts) {
    std::optional<Value> part = value_in(model, field, json.value(type.record->fields[record.parts.size()], Json()));
    if (!part) return std::nullopt;
    record.parts.push_back(std::move(*part));
  }
  return record;
}

std::optional<Value> value_in(const Model& model, const Type& type, const Json& json) {
  // ITF writes the `none` of a symbol or an id as a string.
  if (json.is_null() || (type.is_nominal() && json == "none"))
    return type.has_none() ? std::optional(Value{none_value}) : std::nullopt;
  if (type.is_string())
    return json.is_string() ? std::optional(string_value(json.get_ref<const std::string&>())) : std::nullopt;
  if (type.is_record()) return record_in(model, type, json);
  if (type.is_scalar()) {
    const std::optional<Int> scalar = scalar_from(model, type, json);
    return scalar && type.has_scalar(*scalar) ? std::optional(Value{*scalar}) : std::nullopt;
  }
  if (!json.is_array()) return std::nullopt;
  std::vector<Value> members;
  for (const Json& part : json) {
    const std::optional<Value> member = value_in(model, type.element(), part);
    if (!member) return std::nullopt;
    members.push_back(*member);
  }
  if (type.is_set()) return set_value(std::move(members));
  return type.range.contains(std::ssize(members)) ? std::optional(Value{.parts = std::move(members)}) : std::nullopt;
}

void read_entries(const Model& model, const Variable& variable, std::vector<Value>& keys, const Json& json,
                  Value*& cell) {
  if (keys.size() == variable.keys.size()) {
    *cell++ = value_from(model, variable.type, json, place_text(model, variable, keys));
    return;
  }
  const Type& type = variable.keys[keys.size()];
  // No one can list every string.
  const bool may_leave_out = type.holds(&Type::is_string);
  if (!json.is_object() || (!may_leave_out && Int(std::ssize(json)) != type.value_count())) {
    throw Misfit{fmt::format("{} is not an object with an entry for each {}", place_text(model, variable, keys),
                             type_text(model, type))};
  }
  // The entries are mostly in the order of the type, and a search for each would be quadratic.
  auto entry = json.begin();
  for (const Value& key : type.values()) {
    keys.push_back(key);
    const std::string name = key_json(model, type, key);
    if (entry == json.end() || entry.key() != name) entry = json.find(name);
    if (entry != json.end()) {
      read_entries(model, variable, keys, *entry++, cell);
    } else if (may_leave_out) {
      cell += cells_under(variable, keys).count;
    } else {
      throw Misfit{place_text(model, variable, keys) + " is missing"};
    }
    keys.pop_back();
  }
}

}  // namespace

Json value_json(const Model& model, const Type& type, const Value& value) {
  if (value.is_none()) return nullptr;
  if (type.is_string()) return value.text.str();
  if (type.is_record()) {
    Json fields = Json::object();
    for (std::size_t field = 0; field < type.parts.size(); ++field)
      fields[type.record->fields[field]] = value_json(model, type.parts[field], value.parts[field]);
    return fields;
  }
  if (type.is_collection()) {
    Json members = Json::array();
    for (const Value& member : ordered_members(type, value))
      members.push_back(value_json(model, type.element(), member));
    return members;
  }
  if (type.kind == Type::Kind::boolean) return value.scalar != 0;
  if (type.kind == Type::Kind::integer) return integer_json(value.scalar);
  return value_text(model, type, value);
}

std::string key_json(const Model& model, const Type& type, const Value& key) {
  const Json json = value_json(model, type, key);
  // In quotes, an optional string cannot be taken for none.
  if (json.is_string() && !(type.is_string() && type.optional)) return json;
  return key.is_none() ? "none" : compact(json);
}

bool has_string_keys(const Model& model) {
  return std::ranges::any_of(model.variables, [](const Variable& variable) {
    return std::ranges::any_of(variable.keys, [](const Type& key) { return key.holds(&Type::is_string); });
  });
}

void add_strings(const Json& json, std::set<std::string>& strings) {
  if (json.is_string()) strings.insert(json.get<std::string>());
  if (!json.is_structured()) return;
  for (const auto& [key, part] : json.items()) {
    add_strings(part, strings);
    if (!json.is_object()) continue;
    strings.insert(key);
    const auto is_shallow = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) { return depth < 20; };
    if (key.starts_with('{') || key.starts_with('"')) add_strings(Json::parse(key, is_shallow, false), strings);
  }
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

Value value_from(const Model& model, const Type& type, const Json& json, const std::string& what) {
  const auto misfit = [&] {
    constexpr std::size_t longest = 60;
    std::string shown = json.is_object() ? "an object" : json.dump(-1, ' ', true, Json::error_handler_t::replace);
    if (shown.size() > longest) shown = shown.substr(0, longest) + "...";
    return Misfit{fmt::format("{} is {}, which is not a value of {}", what, shown, type_text(model, type))};
  };
  const std::optional<Value> value = value_in(model, type, json);
  if (!value) throw misfit();
  return *value;
}

void read_variable(const Model& model, const Variable& variable, const Json& json, std::vector<Value>& cells) {
  std::vector<Value> keys;
  Value* cell = &cells[variable.first_cell];
  read_entries(model, variable, keys, json, cell);
}

std::vector<Value> locals_from(const Model& model, const std::vector<Local>& locals, const Json& object) {
  std::vector<Value> values;
  for (const Local& local : locals) {
    const auto found = object.find(local.name);
    if (found == object.end()) throw Misfit{fmt::format("'{}' is missing", local.name)};
    values.push_back(value_from(model, local.type, *found, fmt::format("'{}'", local.name)));
  }
  return values;
}

Sizes sizes_in(const Json& object) {
  constexpr int largest = 1'000'000;
  const Json given = object.value("sizes", Json::object());
  const auto fits = [](const Json& size) { return size.is_number_unsigned() && size >= 1 && size <= largest; };
  if (!given.is_object() || !std::all_of(given.begin(), given.end(), fits))
    throw Misfit{"'sizes' must give each id type a whole number from 1 to 1,000,000"};
  return given.get<Sizes>();
}

}  // namespace orcheck::scenarios
