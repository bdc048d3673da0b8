// The parts of a model that no one declares.
#pragma once

#include "model/model.hpp"

namespace orcheck::inline model {

/// Gives a model that has no clock the variable `now`, and the action `wait`.
void add_clock(Model& model, const Location& first_use);
/// Gives each operation that has none the event for its rejections.
void add_rejections(Model& model);
bool records_rejections(const Model& model);
/// Whether a `just` with this pattern sees rejected attempts.
bool sees_rejections(const Model& model, const Pattern& pattern);

}  // namespace orcheck::inline model
