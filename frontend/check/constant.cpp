#include "frontend/check/constant.hpp"

#include <algorithm>
#include <iterator>
#include <map>

namespace orcheck::frontend {
namespace {

using Op = Expr::Op;
using Slots = std::map<int, Value>;

constexpr int most_steps = 20'000'000;

struct NoValue {};

Slots slots_of(std::span<const Value> frame) {
  Slots slots;
  for (const Value& value : frame) slots.emplace(static_cast<int>(slots.size()), value);
  return slots;
}

Value truth(bool holds) { return {holds ? 1 : 0}; }

bool compare(Compare how, const Value& a, const Value& b, bool sets) {
  switch (how) {
    case Compare::equal: return a == b;
    case Compare::not_equal: return a != b;
    case Compare::less: return a < b;
    case Compare::greater: return a > b;
    case Compare::less_equal: return sets ? std::ranges::includes(b.members, a.members) : a <= b;
    case Compare::greater_equal: return sets ? std::ranges::includes(a.members, b.members) : a >= b;
    case Compare::in: return std::ranges::binary_search(b.members, a.scalar);
    case Compare::not_in: break;
  }
  return !std::ranges::binary_search(b.members, a.scalar);
}

class Evaluator {
 public:
  explicit Evaluator(const Model& model) : model_(model) {}

  Value value(const Expr& expr, Slots& slots) {
    if (++steps_ > most_steps) throw NoValue{};
    const auto holds = [&](const Expr& operand) { return value(operand, slots).scalar != 0; };
    switch (expr.op) {
      case Op::constant: return {expr.value};
      case Op::local: return slots.contains(expr.index) ? slots[expr.index] : throw NoValue{};
      case Op::logical_and: return truth(std::ranges::all_of(expr.args, holds));
      case Op::logical_or: return truth(std::ranges::any_of(expr.args, holds));
      case Op::implies: return truth(!holds(expr.args[0]) || holds(expr.args[1]));
      case Op::conditional: return value(expr.args[holds(expr.args[0]) ? 1 : 2], slots);
      case Op::forall:
      case Op::exists:
      case Op::total: return bound(expr, slots);
      default: break;
    }
    std::vector<Value> args;
    for (const Expr& operand : expr.args) args.push_back(value(operand, slots));
    return expr.op == Op::call ? call(expr.index, std::move(args)) : apply(expr, args);
  }

 private:
  Value bound(const Expr& expr, Slots& slots) {
    const Type& type = expr.binder->type;
    Int total = 0;
    for (Int position = 0; position < type.scalar_count(); position += 1) {
      slots[expr.binder->slot] = {type.scalar_at(position)};
      const Int term = value(expr.args[0], slots).scalar;
      if (expr.op == (term == 0 ? Op::forall : Op::exists)) return {term};
      total += term;
    }
    return expr.op == Op::total ? Value{total} : truth(expr.op == Op::forall);
  }

  Value call(int definition, std::vector<Value> args) {
    std::pair key(definition, std::move(args));
    if (const auto known = calls_.find(key); known != calls_.end()) return known->second;
    Slots slots = slots_of(key.second);
    const Value result = value(model_.definitions[definition].body, slots);
    return calls_[std::move(key)] = result;
  }

  static Value apply(const Expr& expr, const std::vector<Value>& args) {
    Value set;
    switch (expr.op) {
      case Op::logical_not: return truth(args[0].scalar == 0);
      case Op::iff: return truth(args[0] == args[1]);
      case Op::compare: return truth(compare(expr.compare, args[0], args[1], expr.args[0].type.is_set));
      case Op::negate: return {-args[0].scalar};
      case Op::add: return {args[0].scalar + args[1].scalar};
      case Op::subtract: return {args[0].scalar - args[1].scalar};
      case Op::multiply: return {args[0].scalar * args[1].scalar};
      case Op::divide: return {args[0].scalar / args[1].scalar};
      case Op::modulo: return {args[0].scalar % args[1].scalar};
      case Op::min: return std::min(args[0], args[1]);
      case Op::max: return std::max(args[0], args[1]);
      case Op::size: return {std::ssize(args[0].members)};
      case Op::set_literal:
        for (const Value& element : args) set.members.push_back(element.scalar);
        std::ranges::sort(set.members);
        set.members.erase(std::unique(set.members.begin(), set.members.end()), set.members.end());
        return set;
      case Op::set_union:
        std::ranges::set_union(args[0].members, args[1].members, std::back_inserter(set.members));
        return set;
      case Op::set_difference:
        std::ranges::set_difference(args[0].members, args[1].members, std::back_inserter(set.members));
        return set;
      default: throw NoValue{};
    }
  }

  const Model& model_;
  std::map<std::pair<int, std::vector<Value>>, Value> calls_;
  int steps_ = 0;
};

}  // namespace

std::optional<Value> evaluate_constant(const Model& model, const Expr& expr, std::span<const Value> frame) {
  try {
    Slots slots = slots_of(frame);
    return Evaluator(model).value(expr, slots);
  } catch (const NoValue&) {
    return std::nullopt;
  }
}

}  // namespace orcheck::frontend
