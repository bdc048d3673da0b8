#pragma once

#include "model/model.hpp"

namespace orcheck::frontend {

/// The model with each open type closed at its size. Throws `InputError` if that is too large.
Model instance_of(const Model& model, const Sizes& sizes);

/// The same for a goal of the model, which need not be listed in it.
Goal in_instance(Goal goal, const Model& instance);

/// The model with these in each of its string types.
Model with_strings(Model model, const std::shared_ptr<const Strings>& strings);
Model with_classes(Model model, StringClasses classes);

/// An instance that also has these strings. It can be run, but not encoded.
Model with_further_strings(const Model& instance, const std::set<std::string>& texts);

/// Gives two versions of a model the same clock, rejections and strings, so that each can follow the runs of the other.
void align(Model& one, Model& other);

}  // namespace orcheck::frontend
