#pragma once

#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "solver/backends/blaster.hpp"
#include "solver/solver.hpp"
#include "solver/walk.hpp"
#include "support/errors.hpp"

namespace orcheck::inline solver {

/// Operators of SMT-LIB. On bit-vectors the arithmetic ones are signed, and a dividend is never negative.
enum class SmtOp { negation, conjunction, disjunction, ite, equal, at_most, add, multiply, divide, modulo };

inline const char* logic_of(Theory theory) {
  return theory == Theory::bit_vectors ? "QF_BV" : theory == Theory::integers ? "QF_NIA" : "UFNIA";
}

/// Terms in the words of an SMT solver. `Api` has a type `Expr`, and these, where a width of 0 is the sort `Int`:
///   Expr truth(), fresh_bool(), fresh_int(int width), number(Int value, int width)
///   Expr apply(SmtOp, const std::vector<Expr>&), resize(Expr, int from_width, int to_width)
///   void require(Expr)
///   Expr fresh_id(int sort), fresh_bound(int sort), forall(const std::vector<Expr>& bound, Expr)
///   Expr fresh_function(const std::vector<Expr>& like_its_arguments, Expr like_its_value)
///   Expr call(Expr function, const std::vector<Expr>&)
/// The ids of a sort are an uninterpreted sort, with one more value for none.
template <class Api>
class SmtTranslation {
 public:
  using Expr = typename Api::Expr;

  SmtTranslation(const Terms& terms, Theory theory, Api& api) : terms_(terms), theory_(theory), api_(api) {}

  bool has_seen(Term term) const { return term.node() < exprs_.size() && exprs_[term.node()].has_value(); }
  int width(Term term) const { return width_for(terms_.range(term)); }

  Expr operator()(Term term) {
    exprs_.resize(terms_.size());
    const auto is_done = [this](Term part) {
      if (!slot(part) && terms_[part].op == Node::Op::forall) slot(part) = quantified(part);
      return slot(part).has_value();
    };
    walk(terms_, term, is_done, [this](Term part) {
      if (part.node() % 256 == 0) this_task::checkpoint();
      slot(part) = compute(terms_[part]);
    });
    return known(term);
  }

 private:
  int width_for(const Interval& range) const { return theory_ == Theory::bit_vectors ? signed_width(range) : 0; }

  /// Where a term that refers to a binder is translated, which it is anew under each.
  struct Scope {
    Expr id;
    std::map<std::uint32_t, std::optional<Expr>> exprs;
  };

  /// Two values of a sort.
  struct Ids {
    Expr none;
    Expr some;
  };

  std::optional<Expr>& slot(Term term) {
    return terms_[term].free_depth == 0 ? exprs_[term.node()] : scopes_.back().exprs[term.node()];
  }

  Expr known(Term term) {
    const Expr& expr = *slot(term);
    return term.negated() ? api_.apply(SmtOp::negation, {expr}) : expr;
  }

  Expr resized(const Expr& expr, int from, int to) { return from == to ? expr : api_.resize(expr, from, to); }
  Expr known(Term term, int wanted) { return resized(known(term), width(term), wanted); }
  Expr number(Int value, int bits) { return api_.number(bits == 0 ? value : value % Int::power_of_two(bits), bits); }

  const Ids& ids(int sort) {
    if (!ids_.contains(sort)) {
      const Ids& made = ids_.emplace(sort, Ids{api_.fresh_id(sort), api_.fresh_id(sort)}).first->second;
      api_.require(api_.apply(SmtOp::negation, {api_.apply(SmtOp::equal, {made.some, made.none})}));
    }
    return ids_.at(sort);
  }

  Expr is_none(const Expr& id, int sort) { return api_.apply(SmtOp::equal, {id, ids(sort).none}); }

  /// A constant other than none is only ever in code that is not reached.
  Expr id(Term term, int sort) {
    if (terms_.is_constant(term)) return terms_.value(term) < 0 ? ids(sort).none : ids(sort).some;
    ORCHECK_ASSERT(terms_[term].sort == sort);
    return known(term);
  }

  Expr id(const Node& node) {
    if (node.op == Node::Op::bound) return scopes_.at(scopes_.size() - 1 - node.value.small()).id;
    if (node.op == Node::Op::ite)
      return api_.apply(SmtOp::ite, {known(node.args[0]), id(node.args[1], node.sort), id(node.args[2], node.sort)});
    ORCHECK_ASSERT(node.op == Node::Op::clamp && node.range == Interval{0, Int::infinity()});
    const Expr inner = known(node.args[0]);
    return api_.apply(SmtOp::ite, {is_none(inner, node.sort), ids(node.sort).some, inner});
  }

  Expr application(const Node& node) {
    std::vector<Expr> args;
    for (const Int sort : terms_[node.args[0]].numbers)
      args.push_back(id(node.args[args.size() + 1], static_cast<int>(sort.small())));
    return api_.call(known(node.args[0]), args);
  }

  /// One quantifier binds the ids of all that are nested in a clause, so that a solver can match them together.
  void add_disjuncts(Term term, std::vector<Expr>& bound, std::vector<Expr>& disjuncts) {
    const Node& node = terms_[term];
    if (node.op == Node::Op::forall && !term.negated()) {
      const auto sort = static_cast<int>(node.value.small());
      disjuncts.push_back(is_none(bound.emplace_back(api_.fresh_bound(sort)), sort));
      scopes_.push_back({bound.back()});
      add_disjuncts(node.args[0], bound, disjuncts);
      scopes_.pop_back();
    } else if (node.op == Node::Op::all && term.negated() && node.free_depth > 0) {
      for (const Term arg : node.args) add_disjuncts(!arg, bound, disjuncts);
    } else {
      disjuncts.push_back((*this)(term));
    }
  }

  Expr quantified(Term binder) {
    std::vector<Expr> bound;
    std::vector<Expr> disjuncts;
    add_disjuncts(binder, bound, disjuncts);
    return api_.forall(bound, api_.apply(SmtOp::disjunction, disjuncts));
  }

  std::vector<Expr> within_range(const Expr& value, const Node& node) {
    if (node.is_bool || (node.sort >= 0 && node.range.lo < 0)) return {};
    if (node.sort >= 0) return {api_.apply(SmtOp::negation, {is_none(value, node.sort)})};
    const int bits = width_for(node.range);
    std::vector<Expr> facts;
    if (node.range.lo.is_finite()) facts.push_back(api_.apply(SmtOp::at_most, {number(node.range.lo, bits), value}));
    if (node.range.hi.is_finite()) facts.push_back(api_.apply(SmtOp::at_most, {value, number(node.range.hi, bits)}));
    return facts;
  }

  Expr function(const Node& node) {
    std::vector<Expr> bound;
    for (const Int sort : node.numbers) bound.push_back(api_.fresh_bound(static_cast<int>(sort.small())));
    Expr expr = api_.fresh_function(bound, node.is_bool     ? api_.truth()
                                           : node.sort >= 0 ? ids(node.sort).none
                                                            : number(0, 0));
    const std::vector<Expr> facts = within_range(api_.call(expr, bound), node);
    if (!facts.empty())
      api_.require(api_.forall(bound, facts.size() == 1 ? facts[0] : api_.apply(SmtOp::conjunction, facts)));
    return expr;
  }

  Expr variable(const Node& node) {
    if (!node.numbers.empty()) return function(node);
    Expr expr = node.is_bool     ? api_.fresh_bool()
                : node.sort >= 0 ? api_.fresh_id(node.sort)
                                 : api_.fresh_int(width_for(node.range));
    for (const Expr& fact : within_range(expr, node)) api_.require(fact);
    return expr;
  }

  Expr condition(const Node& node) {
    using Op = Node::Op;
    if (node.op == Op::constant) return api_.truth();
    if (const int sort = node.op == Op::equal ? std::max(terms_[node.args[0]].sort, terms_[node.args[1]].sort) : -1;
        sort >= 0)
      return api_.apply(SmtOp::equal, {id(node.args[0], sort), id(node.args[1], sort)});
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
    if (node.op == Op::apply) return application(node);
    if (node.sort >= 0) return id(node);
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
      case Op::total: throw InternalFault("a solver is asked about a total over ids");
      case Op::apply:
      case Op::generic:
      case Op::bound:
      case Op::forall:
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
  std::deque<Scope> scopes_;
  std::map<int, Ids> ids_;
};

}  // namespace orcheck::inline solver
