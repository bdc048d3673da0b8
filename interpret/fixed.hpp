#pragma once

#include <functional>
#include <optional>

#include "model/model.hpp"

// What can be told of an expression without a run.

namespace orcheck::interpret {

/// Looks into the definitions that it calls too.
bool any_part(const Model& model, const Expr& expr, const std::function<bool(const Expr&)>& is_wanted);

/// The value of a condition, where its constant parts settle that.
std::optional<bool> fixed_truth(const Model& model, const Expr& condition);

}  // namespace orcheck::interpret
