#include "verify/variants.hpp"

#include "interpret/fixed.hpp"

namespace orcheck::verify {
namespace {

/// The value of a condition that rests on a named constant alone.
std::optional<bool> switched(const Model& model, const Expr& condition) {
  const std::optional<bool> value = interpret::fixed_truth(model, condition);
  const bool is_junction = condition.op == Expr::Op::logical_and || condition.op == Expr::Op::logical_or;
  if (value && is_junction && *value == (condition.op == Expr::Op::logical_or)) {
    const auto decides = [&](const Expr& part) { return switched(model, part) == value; };
    return std::ranges::any_of(condition.args, decides) ? value : std::nullopt;
  }
  // Constants are folded in, and keep the place of their name.
  const auto is_named = [&](const Expr& part) {
    return part.op == Expr::Op::constant && part.location.file &&
           std::ranges::count(model.constants, part.location.text(), &Constant::name) > 0;
  };
  return value && interpret::any_part(model, condition, is_named) ? value : std::nullopt;
}

/// Gives whether what follows the block is switched off too.
bool collect(const Model& model, const Block& block, bool is_off, bool is_forced, std::set<const Statement*>& off) {
  for (const Statement& statement : block) {
    if (is_off) off.insert(&statement);
    is_off |= is_forced && (statement.kind == Statement::Kind::accept || statement.kind == Statement::Kind::reject);
    const std::optional<bool> taken =
        statement.kind == Statement::Kind::branch ? switched(model, statement.value) : std::nullopt;
    bool ends = false;
    for (std::size_t index = 0; index < statement.blocks.size(); ++index) {
      const bool is_taken = taken == (index == 0);
      ends |= collect(model, statement.blocks[index], is_off || (taken && !is_taken), is_taken, off) && is_taken;
    }
    is_off |= ends;
  }
  return is_off;
}

}  // namespace

bool is_switched_off(const Model& model, const Expr& guard) { return switched(model, guard) == false; }

bool is_switched_off(const Model& model, const Action& action) {
  return is_switched_off(model, action.guard) ||
         (action.event >= 0 && is_switched_off(model, model.events[action.event].guard));
}

std::set<const Statement*> switched_off_in(const Model& model, const Block& block) {
  std::set<const Statement*> off;
  collect(model, block, false, false, off);
  return off;
}

}  // namespace orcheck::verify
