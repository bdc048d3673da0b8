#pragma once

#include <map>
#include <string>

#include "model/model.hpp"

namespace orcheck::random {

/// Each construct of the language that the generator should reach, and whether this model has it.
std::map<std::string, bool> constructs_of(const Model& model, const std::string& text);

}  // namespace orcheck::random
