#pragma once

#include <optional>
#include <vector>

#include "solver/backends/blaster.hpp"
#include "solver/solver.hpp"
#include "solver/walk.hpp"

namespace orcheck::inline solver {

/// Operators of SMT-LIB. On bit-vectors the arithmetic ones are signed, and a dividend is never negative.
enum class SmtOp { negation, conjunction, disjunction, ite, equal, at_most, add, multiply, divide, modulo };

/// Terms in the words of an SMT solver. `Api` has a type `Expr`, and these, where a width of 0 is the sort `Int`:
///   Expr truth(), fresh_bool(), fresh_int(int width), number(Int value, int width)
///   Expr apply(SmtOp, const std::vector<Expr>&), resize(Expr, int from_width, int to_width)
///   void require(Expr)
template <class Api>
class SmtTranslation {
 public:
  using Expr = typename Api::Expr;

  SmtTranslation(const Terms& terms, Theory theory, Api& api) : terms_(terms), theory_(theory), api_(api) {}

  bool has_seen(Term term) const { return term.node() < exprs_.size() && exprs_[term.node()].has_value(); }
  int width(Term term) const { return width_for(terms_.range(term)); }

  Expr operator()(Term term) {
    exprs_.resize(terms_.size());
    walk(
        terms_, term, [this](Term part) { return has_seen(part); },
        [this](Term part) {
          if (part.node() % 256 == 0) this_task::checkpoint();
          exprs_[part.node()] = compute(terms_[part]);
        });
    return known(term);
  }

 private:
  int width_for(const Interval& range) const { return theory_ == Theory::integers ? 0 : signed_width(range); }

  Expr known(Term term) {
    const Expr& expr = *exprs_[term.node()];
    return term.negated() ? api_.apply(SmtOp::negation, {expr}) : expr;
  }

  Expr resized(const Expr& expr, int from, int to) { return from == to ? expr : api_.resize(expr, from, to); }
  Expr known(Term term, int wanted) { return resized(known(term), width(term), wanted); }
  Expr number(Int value, int bits) { return api_.number(bits == 0 ? value : value % Int::power_of_two(bits), bits); }

  Expr variable(const Node& node) {
    if (node.is_bool) return api_.fresh_bool();
    const int bits = width_for(node.range);
    Expr expr = api_.fresh_int(bits);
    if (node.range.lo.is_finite()) api_.require(api_.apply(SmtOp::at_most, {number(node.range.lo, bits), expr}));
    if (node.range.hi.is_finite()) api_.require(api_.apply(SmtOp::at_most, {expr, number(node.range.hi, bits)}));
    return expr;
  }

  Expr condition(const Node& node) {
    using Op = Node::Op;
    if (node.op == Op::constant) return api_.truth();
    if (node.op == Op::equal || node.op == Op::at_most) {
      const int bits = std::max(width(node.args[0]), width(node.args[1]));
      return api_.apply(node.op == Op::equal ? SmtOp::equal : SmtOp::at_most,
                        {known(node.args[0], bits), known(node.args[1], bits)});
    }
    std::vector<Expr> args;
    for (const Term arg : node.args) args.push_back(known(arg));
    if (node.op == Op::all) return api_.apply(SmtOp::conjunction, args);
    return api_.apply(node.op == Op::iff ? SmtOp::equal : SmtOp::ite, args);
  }

  Expr linear(const Node& node, int bits) {
    std::vector<Expr> parts;
    for (std::size_t index = 0; index < node.args.size(); ++index) {
      const Expr part = known(node.args[index], bits);
      const Int factor = node.numbers[index];
      parts.push_back(factor == 1 ? part : api_.apply(SmtOp::multiply, {number(factor, bits), part}));
    }
    if (node.value != 0) parts.push_back(number(node.value, bits));
    return parts.size() == 1 ? parts[0] : api_.apply(SmtOp::add, parts);
  }

  Expr division(const Node& node, int bits) {
    const SmtOp op = node.op == Node::Op::quotient ? SmtOp::divide : SmtOp::modulo;
    if (bits == 0) return api_.apply(op, {known(node.args[0]), number(node.value, 0)});
    const Interval& range = terms_.range(node.args[0]);
    const Int rounds = range.lo / node.value;
    const int wide = signed_width({0, std::max(range.hi - rounds * node.value, node.value)});
    const Expr dividend = api_.apply(SmtOp::add, {known(node.args[0], wide), number(-rounds * node.value, wide)});
    Expr result = resized(api_.apply(op, {dividend, number(node.value, wide)}), wide, bits);
    return op == SmtOp::modulo ? result : api_.apply(SmtOp::add, {result, number(rounds, bits)});
  }

  Expr clamp(const Node& node, int bits) {
    const Term inner = node.args[0];
    Expr result = known(inner, bits);
    if (terms_.range(inner).hi > node.range.hi) {
      const Expr fits = api_.apply(SmtOp::at_most, {known(inner), number(node.range.hi, width(inner))});
      result = api_.apply(SmtOp::ite, {fits, result, number(node.range.hi, bits)});
    }
    if (terms_.range(inner).lo < node.range.lo) {
      const Expr fits = api_.apply(SmtOp::at_most, {number(node.range.lo, width(inner)), known(inner)});
      result = api_.apply(SmtOp::ite, {fits, result, number(node.range.lo, bits)});
    }
    return result;
  }

  Expr compute(const Node& node) {
    using Op = Node::Op;
    if (node.op == Op::variable) return variable(node);
    if (node.is_bool) return condition(node);
    const int bits = width_for(node.range);
    switch (node.op) {
      case Op::ite:
        return api_.apply(SmtOp::ite, {known(node.args[0]), known(node.args[1], bits), known(node.args[2], bits)});
      case Op::sum: return linear(node, bits);
      case Op::product: return api_.apply(SmtOp::multiply, {known(node.args[0], bits), known(node.args[1], bits)});
      case Op::quotient:
      case Op::remainder: return division(node, bits);
      case Op::clamp: return clamp(node, bits);
      case Op::constant:
      case Op::variable:
      case Op::all:
      case Op::iff:
      case Op::equal:
      case Op::at_most: break;
    }
    return number(node.value, bits);
  }

  const Terms& terms_;
  Theory theory_;
  Api& api_;
  std::vector<std::optional<Expr>> exprs_;
};

}  // namespace orcheck::inline solver
