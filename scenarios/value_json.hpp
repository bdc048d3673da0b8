#pragma once

#include <set>
#include <string>
#include <vector>

#include "model/model.hpp"
#include "support/json.hpp"

// Values as JSON: symbols and ids are strings, `none` is null, a set or a list is an array, and a record or a map an
// object.

namespace orcheck::scenarios {

Json value_json(const Model& model, const Type& type, const Value& value);
/// As the key of an object: a string as it is, and a record as compact JSON.
std::string key_json(const Model& model, const Type& type, const Value& key);
Json variable_json(const Model& model, const Variable& variable, const std::vector<Value>& cells);
/// An object with as many of the locals as there are values.
Json locals_json(const Model& model, const std::vector<Local>& locals, const std::vector<Value>& values);
/// JSON that does not stand for what the model has there. The reader adds the place.
struct Misfit {
  std::string message;
};

/// These throw `Misfit`. `what` names the value for the message.
Value value_from(const Model& model, const Type& type, const Json& json, const std::string& what);
void read_variable(const Model& model, const Variable& variable, const Json& json, std::vector<Value>& cells);
/// Members that name none of the locals are ignored.
std::vector<Value> locals_from(const Model& model, const std::vector<Local>& locals, const Json& object);

/// The `sizes` of a trace or a message, which it need not have. Throws `Misfit`.
Sizes sizes_in(const Json& object);

/// Whether a map of the model has a string in its keys. An instance then needs every string that a run uses.
bool has_string_keys(const Model& model);
/// Adds whatever may be a string of the model: values, keys, and what a key that is a record holds.
void add_strings(const Json& json, std::set<std::string>& strings);

}  // namespace orcheck::scenarios
