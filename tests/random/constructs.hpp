#pragma once

#include <map>
#include <string>

#include "tests/random/generator/generator.hpp"
#include "tests/random/reference/search.hpp"

namespace orcheck::random {

/// Each construct of the language that the generator should reach, and whether this model has it. Also each
/// diagnostic, and whether the reference search saw it hold.
std::map<std::string, bool> constructs_of(const Model& model, const RandomModel& source, const Reference& reference);

}  // namespace orcheck::random
