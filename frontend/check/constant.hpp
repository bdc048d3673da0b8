#pragma once

#include <optional>
#include <span>

#include "model/model.hpp"

namespace orcheck::frontend {

/// The value of an expression. There is none if it needs a state, a trace or a local beyond `frame`, or if working it
/// out would take millions of steps.
std::optional<Value> evaluate_constant(const Model& model, const Expr& expr, std::span<const Value> frame = {});

}  // namespace orcheck::frontend
