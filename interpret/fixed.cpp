#include "interpret/fixed.hpp"

#include "interpret/evaluate.hpp"

namespace orcheck::interpret {

bool any_part(const Model& model, const Expr& expr, const std::function<bool(const Expr&)>& is_wanted) {
  bool found =
      is_wanted(expr) || (expr.op == Expr::Op::call && any_part(model, model.definitions[expr.index].body, is_wanted));
  for_each_child(expr, [&](const Expr& child) { found = found || any_part(model, child, is_wanted); });
  return found;
}

std::optional<bool> fixed_truth(const Model& model, const Expr& condition) {
  if (condition.op == Expr::Op::logical_and || condition.op == Expr::Op::logical_or) {
    const bool deciding = condition.op == Expr::Op::logical_or;
    for (const Expr& part : condition.args) {
      if (fixed_truth(model, part) == deciding) return deciding;
    }
  }
  const std::optional<Value> value = evaluate_constant(model, condition);
  return value ? std::optional(value->scalar != 0) : std::nullopt;
}

}  // namespace orcheck::interpret
