// Trying every combination of arguments would never end for wide parameters. So each conjunct of the guards is tested
// as soon as its last parameter has a value, a comparison with an integer parameter cuts that parameter's range, and a
// parameter that no guard reads takes one value only.

#include "interpret/interpreter.hpp"

#include <algorithm>

namespace orcheck::interpret {
namespace {

/// The parameters that an expression reads, as slots. A binder's slot lies above them all.
void collect_reads(const Expr& expr, int param_count, std::vector<int>& slots) {
  if (expr.op == Expr::Op::local && expr.index < param_count) slots.push_back(expr.index);
  for_each_child(expr, [&](const Expr& child) { collect_reads(child, param_count, slots); });
}

/// The values of `x` for which `x compare bound` can hold, or `bound compare x` if it is mirrored.
Interval satisfying(Compare compare, Int bound, bool mirrored) {
  const Int strict = compare == Compare::less || compare == Compare::greater ? 1 : 0;
  const Interval below{-Int::infinity(), bound - strict};
  const Interval above{bound + strict, Int::infinity()};
  switch (compare) {
    case Compare::equal: return {bound, bound};
    case Compare::less:
    case Compare::less_equal: return mirrored ? above : below;
    case Compare::greater:
    case Compare::greater_equal: return mirrored ? below : above;
    case Compare::not_equal:
    case Compare::in:
    case Compare::not_in:
    case Compare::matches:
    case Compare::like: break;
  }
  return Interval::everything();
}

class ArgumentSearch {
 public:
  ArgumentSearch(const View& view, const Action& action, const std::vector<FixedArgument>& fixed)
      : view_(view),
        params_(action.params),
        fixed_(fixed),
        due_(params_.size() + 1),
        is_read_(params_.size()),
        frame_(params_.size()) {
    schedule(action.guard);
    if (action.event >= 0) schedule(view.model.events[action.event].guard);
  }

  std::optional<std::vector<Value>> run() {
    if (!extend(0)) return std::nullopt;
    frame_.resize(params_.size());
    return frame_;
  }

 private:
  std::vector<int> reads(const Expr& expr) const {
    std::vector<int> slots;
    collect_reads(expr, static_cast<int>(params_.size()), slots);
    return slots;
  }

  /// How many parameters must have their values before the expression can be evaluated.
  int needs(const Expr& expr) const {
    const std::vector<int> slots = reads(expr);
    return slots.empty() ? 0 : std::ranges::max(slots) + 1;
  }

  // A conjunct that narrows reads only the names of its path, so it is never due later than one that relies on it.
  void schedule(const Expr& guard) {
    if (guard.op == Expr::Op::logical_and) {
      for (const Expr& conjunct : guard.args) schedule(conjunct);
      return;
    }
    for (const int slot : reads(guard)) is_read_[slot] = true;
    due_[needs(guard)].push_back(&guard);
  }

  Type candidates(int slot) {
    Type type = params_[slot].type;
    if (type.kind != Type::Kind::integer || type.optional) return type;
    for (const Expr* conjunct : due_[slot + 1]) {
      if (conjunct->op != Expr::Op::compare) continue;
      for (const int side : {0, 1}) {
        const Expr& param = conjunct->args[side];
        const Expr& bound = conjunct->args[1 - side];
        if (param.op != Expr::Op::local || param.index != slot || needs(bound) > slot || bound.type.has_none())
          continue;
        type.range = meet(type.range, satisfying(conjunct->compare, evaluate(view_, frame_, bound).scalar, side == 1));
      }
    }
    return type;
  }

  bool extend(int slot) {
    if (!std::ranges::all_of(due_[slot], [&](const Expr* conjunct) { return holds(view_, frame_, *conjunct); })) {
      return false;
    }
    if (slot == std::ssize(params_)) return true;
    bool found = false;
    const auto settles = [&](const Value& value) {
      frame_[slot] = value;
      found = extend(slot + 1);
      return found || !is_read_[slot];
    };
    const auto held = std::ranges::find(fixed_, slot, &FixedArgument::slot);
    if (held != fixed_.end()) {
      settles(held->value);
    } else {
      std::vector<Int> points;
      for (std::size_t due = slot + 1; due < due_.size() && params_[slot].type.holds(&Type::is_unbounded); ++due) {
        for (const Expr* conjunct : due_[due])
          std::ranges::copy(landmarks(view_, frame_, *conjunct), std::back_inserter(points));
      }
      any_value(candidates(slot), settles, points);
    }
    return found;
  }

  const View& view_;
  const std::vector<Local>& params_;
  const std::vector<FixedArgument>& fixed_;
  std::vector<std::vector<const Expr*>> due_;  ///< The conjuncts, by how many parameters they need.
  std::vector<bool> is_read_;
  Frame frame_;
};

}  // namespace

bool passes_guards(const View& view, const Action& action, const std::vector<Value>& fields) {
  Frame frame = fields;
  return holds(view, frame, action.guard) &&
         (action.event < 0 || holds(view, frame, view.model.events[action.event].guard));
}

std::optional<std::vector<Value>> find_arguments(const View& view, const Action& action,
                                                 const std::vector<FixedArgument>& fixed) {
  return ArgumentSearch(view, action, fixed).run();
}

}  // namespace orcheck::interpret
