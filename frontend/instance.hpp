#pragma once

#include "model/model.hpp"

namespace orcheck::frontend {

/// The model with each open type closed at its size. Throws `InputError` if that is too large.
Model instance_of(const Model& model, const Sizes& sizes);

/// The same for a goal of the model, which need not be listed in it.
Goal in_instance(Goal goal, const Model& instance);

}  // namespace orcheck::frontend
