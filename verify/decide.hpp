#pragma once

#include "verify/check.hpp"
#include "verify/deadline.hpp"

namespace orcheck {

/// Indices in `Model::goals`; all of them if there are no names. Throws `InputError` for a name that it lacks.
std::vector<int> goals_named(const Model& model, const std::vector<std::string>& only);

std::vector<const Goal*> pointers_to(const std::vector<Goal>& goals);

/// A result for each of the goals, which need not be listed in the model: `Result::goal` is left for the caller.
std::vector<Result> decide(const Model& model, const std::vector<const Goal*>& goals, const CheckOptions& options,
                           const Deadline& deadline, Statistics* statistics = nullptr);

}  // namespace orcheck
