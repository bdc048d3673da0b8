#pragma once

#include <stop_token>

#include "verify/check.hpp"

namespace orcheck {

/// A result for each of the goals, which need not be listed in the model: `Result::goal` is left for the caller.
std::vector<Result> decide(const Model& model, const std::vector<const Goal*>& goals, const CheckOptions& options,
 const std::stop_token& stop, Statistics* statistics = nullptr);

}  // namespace orcheck
