#pragma once

#include <string>
#include <vector>

#include "model/model.hpp"
#include "support/json.hpp"

// Values as JSON: symbols and ids are strings, `none` is null, a set is an array and a map an object.

namespace orcheck::scenarios {

Json value_json(const Model& model, const Type& type, const Value& value);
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

}  // namespace orcheck::scenarios
