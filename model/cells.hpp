#pragma once

#include <vector>

#include "model/model.hpp"

// Where the values of a state and of a step lie.

namespace orcheck::inline model {

struct CellRange {
  int first = 0;
  int count = 1;

  bool contains(int cell) const { return first <= cell && cell < first + count; }
};

/// How many entries a map has for a key of this type. Of an open type, one entry stands for those of all its ids.
int key_count(const Type& key);

/// The cells of a variable that lie under some or all of its keys.
CellRange cells_under(const Variable& variable, const std::vector<Value>& keys);

/// The variable to which a cell belongs, and the keys that lead to it.
const Variable& variable_of(const Model& model, int cell);
std::vector<Value> keys_of(const Variable& variable, int cell);

/// The fields that a move of this action gives: the parameters and, for an attempt, the results.
const std::vector<Local>& fields_of(const Model& model, const Action& action);

/// Those with this name or, for `orchestrator`, all of its steps and calls.
std::vector<int> actions_named(const Model& model, const std::string& name);

/// What the place holds. `fields` are those of the operation, for a result.
const Type& type_of(const Model& model, const Place& place, const std::vector<Local>& fields);

}  // namespace orcheck::inline model
