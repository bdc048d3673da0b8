#pragma once

#include <set>

#include "model/model.hpp"

// The code that a model's constants switch off. A literal `false` switches nothing off: no `-D` could undo it.

namespace orcheck::verify {

bool is_switched_off(const Model& model, const Expr& guard);
bool is_switched_off(const Model& model, const Action& action);
std::set<const Statement*> switched_off_in(const Model& model, const Block& block);

}  // namespace orcheck::verify
