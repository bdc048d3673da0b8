// The first-order constructors of `Terms`. A bound id is a de Bruijn index, so formulas that differ only in the names
// of their ids are one term, and no substitution can capture an id (the locally nameless form: Charguéraud, 2012).

#include <boost/unordered/unordered_flat_map.hpp>
#include <functional>
#include <optional>

#include "solver/first_order.hpp"
#include "solver/walk.hpp"
#include "support/errors.hpp"

namespace orcheck::inline solver {
namespace {

using Op = Node::Op;

/// Rebuilds a term, with `image(part, binders above it)` in the place of each part for which that gives one.
class DepthSubstitution {
 public:
  using Image = std::function<std::optional<Term>(Term, int)>;

  DepthSubstitution(Terms& terms, Image image) : terms_(terms), image_(std::move(image)) {}

  Term operator()(Term term, int depth = 0) {
    const Term part = term.positive();
    if (const std::optional<Term> given = image_(part, depth)) return given->negated_if(term.negated());
    const Node& node = terms_[part];
    if (node.args.empty()) return term;
    const std::pair key(part.code, depth);
    if (!known_.contains(key)) {
      std::vector<Term> args;
      for (const Term arg : node.args)
        args.push_back((*this)(arg, node.op == Op::forall || node.op == Op::total ? depth + 1 : depth));
      const Term rebuilt = std::ranges::equal(args, node.args) ? part : terms_.rebuild(node, args);
      known_.emplace(key, rebuilt);
    }
    return known_.at(key).negated_if(term.negated());
  }

 private:
  Terms& terms_;
  Image image_;
  boost::unordered_flat_map<std::pair<std::uint32_t, int>, Term> known_;
};

/// The one id of which a clause says anything, if it is of the form `generic == id implies ...`.
std::optional<Term> only_id(const Terms& terms, Term generic, Term clause) {
  for (const Term premise : conjuncts_of(terms, !clause)) {
    const Node& node = terms[premise];
    if (node.op != Op::equal || premise.negated() || std::ranges::count(node.args, generic) == 0) continue;
    const Term id = node.args[node.args[0] == generic ? 1 : 0];
    if (terms[id].op == Op::generic || terms[id].op == Op::variable) return id;
  }
  return std::nullopt;
}

}  // namespace

Term Terms::fresh_id(int sort, bool may_be_none) {
  return append({.op = Op::variable, .sort = sort, .range = {may_be_none ? -1 : 0, Int::infinity()}});
}

Term Terms::index(int sort, int position) {
  has_generics_ = true;
  return intern({.op = Op::generic, .sort = sort, .range = {0, Int::infinity()}, .value = position});
}

Term Terms::bound(int sort, int depth) {
  ORCHECK_ASSERT(depth < UINT8_MAX);
  return intern({.op = Op::bound,
                 .free_depth = static_cast<std::uint8_t>(depth + 1),
                 .sort = sort,
                 .range = {0, Int::infinity()},
                 .value = depth});
}

Term Terms::apply(Term function, std::span<const Term> args) {
  if (args.empty() || is_constant(function)) return function;
  const Node& head = (*this)[function];
  ORCHECK_ASSERT(head.op == Op::variable && !function.negated() && head.numbers.size() == args.size());
  Node node{.op = Op::apply, .is_bool = head.is_bool, .sort = head.sort, .range = head.range, .args = {function}};
  node.args.insert(node.args.end(), args.begin(), args.end());
  return intern(std::move(node));
}

Term Terms::binder(Op op, int sort, Term body) {
  const Node& node = (*this)[body];
  if (op == Op::total) {
    if (node.range == Interval{0, 0}) return body;
    has_totals_ = true;
    return intern({.op = op, .range = node.range * Interval{1, Int::infinity()}, .value = sort, .args = {body}});
  }
  if (node.free_depth == 0) return body;

  // The smaller its scope, the more formulas share it.
  if (node.op == Op::all) {
    std::vector<Term> outside;
    std::vector<Term> inside;
    for (const Term part : node.args) {
      if (!body.negated()) outside.push_back(binder(op, sort, part));
      if (body.negated()) ((*this)[part].free_depth == 0 ? outside : inside).push_back(part);
    }
    if (!body.negated()) return all(outside);
    if (!outside.empty()) return implies(all(outside), binder(op, sort, !all(inside)));
  }
  return intern({.op = op, .is_bool = true, .value = sort, .args = {body}});
}

Term Terms::abstracted(Term generic, Term body) {
  ORCHECK_ASSERT((*this)[generic].op == Op::generic && (*this)[body].free_depth == 0);
  return DepthSubstitution(*this, [&](Term part, int depth) -> std::optional<Term> {
    if (part == generic) return bound((*this)[generic].sort, depth);
    return part < generic ? std::optional(part) : std::nullopt;
  })(body);
}

Term Terms::forall(std::span<const Term> generics, Term body) {
  for (auto generic = generics.rbegin(); generic != generics.rend(); ++generic) {
    if (const std::optional<Term> id = only_id(*this, *generic, body)) {
      body = implies(!is(*id, -1), replaced(*this, body, {&*generic, 1}, {&*id, 1}));
    } else {
      body = binder(Op::forall, (*this)[*generic].sort, abstracted(*generic, body));
    }
  }
  return body;
}

Term Terms::total(Term generic, Term body) {
  return binder(Op::total, (*this)[generic].sort, abstracted(generic, body));
}

Term Terms::body_at(Term binder, Term id) {
  ORCHECK_ASSERT(!binder.negated() && (*this)[binder].free_depth == 0 && (*this)[id].free_depth == 0);
  return DepthSubstitution(*this, [&](Term part, int depth) -> std::optional<Term> {
    if ((*this)[part].free_depth <= depth) return part;
    return (*this)[part].op == Op::bound ? std::optional(id) : std::nullopt;
  })((*this)[binder].args[0]);
}

}  // namespace orcheck::inline solver
