#include "frontend/check/build.hpp"

#include "frontend/check/types.hpp"
#include "frontend/diagnostics.hpp"

namespace orcheck::frontend {
namespace {

using Op = Expr::Op;

constexpr int longest_computed_list = 10'000;

Expr choose(Arm<Expr> arm, Expr otherwise) {
  return make_operation(Op::conditional, operands(std::move(arm.condition), std::move(arm.body), std::move(otherwise)),
                        arm.location);
}

Block choose(Arm<Block> arm, Block otherwise) {
  Block block(1);
  block[0] = {.kind = Statement::Kind::branch, .location = arm.location, .value = std::move(arm.condition)};
  block[0].blocks.push_back(std::move(arm.body));
  block[0].blocks.push_back(std::move(otherwise));
  return block;
}

template <class Body>
Body make_chain(std::span<Arm<Body>> arms, Body otherwise) {
  if (arms.size() <= longest_plain_chain) {
    for (auto arm = arms.rbegin(); arm != arms.rend(); ++arm) otherwise = choose(std::move(*arm), std::move(otherwise));
    return otherwise;
  }
  const std::span<Arm<Body>> front = arms.first(arms.size() / 2);
  std::vector<Expr> conditions;
  for (const Arm<Body>& arm : front) conditions.push_back(arm.condition);
  const Location location = spanning(conditions.front().location, conditions.back().location);
  Arm<Body> in_front{front[0].location, make_boolean(Op::logical_or, std::move(conditions), location)};
  in_front.body = make_chain(front.first(front.size() - 1), std::move(front.back().body));
  return choose(std::move(in_front), make_chain(arms.subspan(front.size()), std::move(otherwise)));
}

}  // namespace

Expr make_constant(Type type, Int value, Location location) {
  return {.type = std::move(type), .location = std::move(location), .value = value};
}

Expr make_true() { return make_constant({}, 1, {}); }

Expr make_literal(const Type& type, const Value& value, const Location& location) {
  Expr literal{.type = type, .location = location, .value = value.scalar, .text = value.text};
  if (type.parts.empty() || value.is_none()) return literal;
  literal.op = type.is_set() ? Op::set_literal : type.is_list() ? Op::list_literal : Op::record;
  for (const Value& part : value.parts)
    literal.args.push_back(make_literal(type.parts[type.is_record() ? literal.args.size() : 0], part, location));
  return literal;
}

Expr make_local(const Local& local, Location location) {
  return {.op = Op::local, .type = local.type, .location = std::move(location), .index = local.slot};
}

Expr make_boolean(Op op, std::vector<Expr> args, Location location) {
  return {.op = op, .location = std::move(location), .args = std::move(args)};
}

Expr make_operation(Op op, std::vector<Expr> args, Location location) {
  return typed({.op = op, .location = std::move(location), .args = std::move(args)});
}

Expr typed(Expr operation) {
  const Op op = operation.op;
  std::vector<Type> types;
  for (const Expr& arg : operation.args) types.push_back(arg.type);
  operation.type = result_type(operation, types);
  if (operation.type.is_list() && operation.type.range.hi > longest_computed_list)
    throw InputError(operation.location,
                     "this list can be too long: the limit for one that is computed is 10,000 elements");
  // Repeated squaring would otherwise take all the time there is.
  constexpr int most_bits = 4096;
  for (const Int end : {operation.type.range.lo, operation.type.range.hi}) {
    if (op == Op::multiply && end.is_finite() && std::max(end, -end).bit_width() > most_bits) {
      throw InputError(operation.location,
                       "this product can have more than " + std::to_string(most_bits) + " binary digits");
    }
  }
  return operation;
}

Expr make_conjunction(std::vector<Expr> conjuncts) {
  if (conjuncts.empty()) return make_true();
  if (conjuncts.size() == 1) return std::move(conjuncts[0]);
  const Location location = spanning(conjuncts.front().location, conjuncts.back().location);
  return make_boolean(Op::logical_and, std::move(conjuncts), location);
}

Expr make_balanced(Op op, std::span<Expr> args) {
  if (args.size() == 1) return std::move(args[0]);
  const Location location = spanning(args.front().location, args.back().location);
  const std::size_t half = (args.size() + 1) / 2;
  std::vector<Expr> halves = operands(make_balanced(op, args.first(half)), make_balanced(op, args.subspan(half)));
  return op == Op::iff ? make_boolean(op, std::move(halves), location)
                       : make_operation(op, std::move(halves), location);
}

Expr make_conditional(std::span<Arm<Expr>> arms, Expr otherwise) { return make_chain(arms, std::move(otherwise)); }

Block make_branch(std::span<Arm<Block>> arms, Block otherwise) { return make_chain(arms, std::move(otherwise)); }

}  // namespace orcheck::frontend
