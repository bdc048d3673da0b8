#pragma once

#include <span>
#include <utility>
#include <vector>

#include "model/expression.hpp"

// Making expressions from operands that are known to suit them.

namespace orcheck::frontend {

/// Operands are moved in, never copied as from an initializer list.
template <class... Operands>
std::vector<Expr> operands(Operands... each) {
  std::vector<Expr> all;
  all.reserve(sizeof...(each));
  (all.push_back(std::move(each)), ...);
  return all;
}

Expr make_constant(Type type, Int value, Location location);
Expr make_true();
/// A constant, or a set, list or record of constants.
Expr make_literal(const Type& type, const Value& value, const Location& location);
Expr make_local(const Local& local, Location location);
/// A connective, or any other operation that gives a Boolean.
Expr make_boolean(Expr::Op op, std::vector<Expr> args, Location location);
/// An operation that `result_type` knows.
Expr make_operation(Expr::Op op, std::vector<Expr> args, Location location);
/// Gives such an operation its type.
Expr typed(Expr operation);
/// `true` for none, and the conjunct itself for one.
Expr make_conjunction(std::vector<Expr> conjuncts);

// A long flat chain in the text would nest as deeply as it is long, and whatever walks the model is recursive.
// So these keep the written shape of a short chain, and split a long one in halves, which keeps its meaning.

constexpr std::size_t longest_plain_chain = 64;

/// Joins one or more operands with an associative operation.
Expr make_balanced(Expr::Op op, std::span<Expr> args);

/// An `if` or `else if`. Its location reaches to the end of the chain.
template <class Body>
struct Arm {
  Location location;
  Expr condition;
  Body body;
};

Expr make_conditional(std::span<Arm<Expr>> arms, Expr otherwise);
/// A block of one statement.
Block make_branch(std::span<Arm<Block>> arms, Block otherwise);

}  // namespace orcheck::frontend
