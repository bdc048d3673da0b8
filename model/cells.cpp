#include "model/cells.hpp"

#include "support/errors.hpp"

namespace orcheck::inline model {

int key_count(const Type& key) {
  return static_cast<int>((key.holds(&Type::is_open) ? sampled(key).value_count() : key.value_count()).small());
}

CellRange cells_under(const Variable& variable, const std::vector<Value>& keys) {
  CellRange range{variable.first_cell, variable.cell_count};
  for (std::size_t level = 0; level < keys.size(); ++level) {
    const Type& type = variable.keys[level];
    if (!type.contains(keys[level])) throw InternalFault("a key of '" + variable.name + "' does not fit");
    range.count /= key_count(type);
    const Int position =
        type.holds(&Type::is_open) ? sampled(type).value_position(keys[level]) : type.value_position(keys[level]);
    range.first += range.count * static_cast<int>(position.small());
  }
  return range;
}

const Variable& variable_of(const Model& model, int cell) {
  for (const Variable& variable : model.variables) {
    if (CellRange{variable.first_cell, variable.cell_count}.contains(cell)) return variable;
  }
  throw InternalFault("a cell belongs to no variable");
}

std::vector<Value> keys_of(const Variable& variable, int cell) {
  std::vector<Value> keys;
  Int offset = cell - variable.first_cell;
  Int stride = variable.cell_count;
  for (const Type& type : variable.keys) {
    stride = stride / key_count(type);
    keys.push_back(type.holds(&Type::is_open) ? sampled(type).value_at(offset / stride)
                                              : type.value_at(offset / stride));
    offset = offset % stride;
  }
  return keys;
}

const std::vector<Local>& fields_of(const Model& model, const Action& action) {
  return action.event < 0 ? action.params : model.events[action.event].fields;
}

std::vector<int> actions_named(const Model& model, const std::string& name) {
  std::vector<int> found;
  for (int index = 0; index < std::ssize(model.actions); ++index) {
    const Action& action = model.actions[index];
    if (action.kind == Action::Kind::wait) continue;
    if (name == "orchestrator" ? action.owner == Owner::orchestrator : action.name == name) found.push_back(index);
  }
  return found;
}

const Type& type_of(const Model& model, const Place& place, const std::vector<Local>& fields) {
  const Type* type = place.is_result ? &fields[place.index].type : &model.variables[place.index].type;
  for (const int field : place.path) type = &type->parts[field];
  return *type;
}

}  // namespace orcheck::inline model
