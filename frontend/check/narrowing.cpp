#include "frontend/check/narrowing.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "frontend/check/types.hpp"
#include "interpret/evaluate.hpp"

namespace orcheck::frontend {
namespace {

using Op = Expr::Op;

/// The name, if the expression is nothing else.
std::string_view plain_name(const Expr& expr) {
  const bool may_be_name =
      expr.op == Op::local || expr.op == Op::variable || expr.op == Op::constant || expr.op == Op::call;
  if (!may_be_name || !expr.args.empty() || !expr.location.file) return {};
  const std::string_view text = expr.location.text();
  return std::isalpha(static_cast<unsigned char>(text[0])) != 0 || text[0] == '_' ? text : std::string_view();
}

Compare mirrored(Compare compare) {
  switch (compare) {
    case Compare::less: return Compare::greater;
    case Compare::less_equal: return Compare::greater_equal;
    case Compare::greater: return Compare::less;
    case Compare::greater_equal: return Compare::less_equal;
    case Compare::equal:
    case Compare::not_equal:
    case Compare::in:
    case Compare::not_in: break;
  }
  return compare;
}

Interval without_ends(Interval range, const std::vector<Int>& excluded) {
  while (std::ranges::binary_search(excluded, range.lo)) range.lo += 1;
  while (std::ranges::binary_search(excluded, range.hi)) range.hi -= 1;
  return range;
}

Interval narrowed(const Interval& range, Compare compare, const Value& constant) {
  const Int bound = constant.scalar;
  std::vector<Int> members;
  for (const Value& member : constant.parts) members.push_back(member.scalar);
  switch (compare) {
    case Compare::equal: return meet(range, {bound, bound});
    case Compare::not_equal: return without_ends(range, {bound});
    case Compare::less: return meet(range, {range.lo, bound - 1});
    case Compare::less_equal: return meet(range, {range.lo, bound});
    case Compare::greater: return meet(range, {bound + 1, range.hi});
    case Compare::greater_equal: return meet(range, {bound, range.hi});
    case Compare::not_in: return without_ends(range, members);
    case Compare::in: break;
  }
  std::erase_if(members, [&](Int member) { return !range.contains(member); });
  return members.empty() ? Interval{1, 0} : Interval{members.front(), members.back()};
}

Narrowed without_none(Type type) {
  if (is_only_none(type)) return std::nullopt;
  if (type.kind == Type::Kind::id) type.range.lo = 0;
  std::erase(type.symbols, Int(none_value));
  type.name.clear();
  return type;
}

Narrowed either(const Narrowed& a, const Narrowed& b) { return a && b ? unite(*a, *b) : a ? a : b; }

}  // namespace

Narrowing::Scope::Scope(Narrowing& narrowing)
    : narrowing_(narrowing),
      changes_(narrowing.changes_.size()),
      epoch_(narrowing.epoch_),
      unknown_(narrowing.unknown_) {}

Narrowing::Scope::~Scope() {
  for (auto& changes = narrowing_.changes_; changes.size() > changes_; changes.pop_back()) {
    narrowing_.facts_[changes.back().first] = std::move(changes.back().second);
  }
  narrowing_.epoch_ = epoch_;
  narrowing_.unknown_ = unknown_;
}

void Narrowing::set(std::string_view name, std::optional<Fact> fact) {
  changes_.emplace_back(name, std::exchange(facts_[name], std::move(fact)));
}

void Narrowing::assume(const Expr& condition) {
  if (condition.op == Op::logical_and) {
    for (const Expr& conjunct : condition.args) assume(conjunct);
  } else if (condition.op == Op::compare) {
    assume(condition.args[0], condition.compare, condition.args[1]);
    if (!condition.args[1].type.is_set()) assume(condition.args[1], mirrored(condition.compare), condition.args[0]);
  }
}

void Narrowing::assume(const Expr& name, Compare compare, const Expr& other) {
  const bool may_drop_none = compare == Compare::not_equal && has_none(name.type);
  if (plain_name(name).empty() || !(may_drop_none || is_integer(name.type))) return;
  const std::optional<Value> constant = interpret::evaluate_constant(*model_, other);
  Narrowed type = type_of(name);
  if (!constant || !type) return;

  if (!may_drop_none) {
    const Interval range = narrowed(type->range, compare, *constant);
    type = range.empty() ? Narrowed() : integer_type(range);
  } else if (constant->scalar == none_value) {
    type = without_none(*type);
  }
  set(plain_name(name), Fact{std::move(type), name.op == Op::call ? std::optional(epoch_) : std::nullopt});
}

void Narrowing::bind(std::string_view name, const Expr& value) {
  if (Narrowed type = type_of(value); !type || !fits(value.type, *type)) set(name, Fact{std::move(type)});
}

void Narrowing::forget(std::string_view name) {
  set(name, std::nullopt);
  forget_definitions();
}

Narrowed Narrowing::type_of(const Expr& expr) {
  if (unknown_) return std::nullopt;
  if (is_boolean(expr.type)) return expr.type;
  if (const auto entry = facts_.find(plain_name(expr)); entry != facts_.end()) {
    const std::optional<Fact>& fact = entry->second;
    if (fact && fact->epoch.value_or(epoch_) == epoch_) return fact->type;
  }

  if (expr.op == Op::constant) return expr.type.kind == Type::Kind::symbol ? symbol_type({expr.value}) : expr.type;
  if (expr.op == Op::call) return (*definitions_)[expr.index];
  if (expr.op == Op::conditional) return type_of_conditional(expr);
  if (expr.op == Op::last) return type_of_last(expr);
  if (expr.op == Op::local || reads_run(expr.op)) return expr.type;
  std::vector<Type> operands;
  for (const Expr& arg : expr.args) {
    Narrowed type = type_of(arg);
    if (!type) return std::nullopt;
    operands.push_back(std::move(*type));
  }
  return result_type(expr, operands);
}

Narrowed Narrowing::type_of_conditional(const Expr& expr) {
  const Narrowed otherwise = type_of(expr.args[2]);
  const Scope guarded(*this);
  assume(expr.args[0]);
  return either(type_of(expr.args[1]), otherwise);
}

Narrowed Narrowing::type_of_last(const Expr& expr) {
  Narrowed type = type_of(expr.args[0]);
  for (const Match& match : expr.pattern) {
    type = either(model_->events[match.event].fields[match.value_field].type, type);
  }
  return type;
}

}  // namespace orcheck::frontend
