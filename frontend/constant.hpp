#pragma once

#include <optional>

#include "model/model.hpp"

namespace orcheck::frontend {

/// The value of an expression. There is none if it needs a state, a trace or a local from outside, or if working it out
/// would take millions of steps.
std::optional<Value> evaluate_constant(const Model& model, const Expr& expr);

}  // namespace orcheck::frontend
