#pragma once

#include <functional>

#include "model/model.hpp"

namespace orcheck::random {

struct Visitor {
  std::function<void(const Expr&)> on_expression;
  std::function<void(const Statement&)> on_statement;
};

/// Visits every expression and statement of a model, at every level, except those of its `cat` relations.
void walk(const Model& model, const Visitor& visitor);

}  // namespace orcheck::random
