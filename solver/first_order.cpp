#include "solver/first_order.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>

#include "solver/substitution.hpp"
#include "solver/walk.hpp"

namespace orcheck::inline solver {

std::vector<Term> generics_in(const Terms& terms, Term root) {
  std::vector<Term> generics;
  boost::unordered_flat_set<Term> seen;
  walk(
      terms, root, [&](Term part) { return seen.contains(part); },
      [&](Term part) {
        seen.insert(part);
        if (terms[part].op == Node::Op::generic && !terms.is_member(part)) generics.push_back(part);
      });
  std::ranges::sort(generics);
  return generics;
}

bool is_first_order(const Terms& terms, Term root) {
  bool found = false;
  Sweep(terms).from(root, [&](Term part) { found = found || terms.is_id(part) || terms[part].op >= Node::Op::apply; });
  return found;
}

Term for_some_entry(Terms& terms, Term condition) {
  if (!terms.has_generics()) return condition;
  std::vector<Term> indices = generics_in(terms, condition);
  std::erase_if(indices, [&](Term generic) { return !terms.is_index(generic); });
  return terms.exists(indices, condition);
}

Term replaced(Terms& terms, Term term, std::span<const Term> from, std::span<const Term> to) {
  if (std::ranges::equal(from, to)) return term;
  Substitution substitution(terms, std::ranges::min(from));
  for (std::size_t index = 0; index < from.size(); ++index) substitution.bind(from[index], to[index]);
  return substitution(term);
}

Term Rewriter::operator()(Term term) {
  const auto is_done = [this](Term part) {
    if (known_.contains(part)) return true;
    // The walk enters neither a function nor the body of a binder.
    const Node& node = terms_[part];
    if (node.op == Node::Op::variable && !node.numbers.empty()) return known_.emplace(part, part).second;
    if (node.op != Node::Op::forall && node.op != Node::Op::total) return false;
    const Term id = terms_.fresh_generic(static_cast<int>(node.value.small()));
    const Term body = (*this)(terms_.body_at(part, id));
    const Term binder = node.op == Node::Op::total ? terms_.total(id, body) : terms_.forall({&id, 1}, body);
    const Term image = image_(part, {&binder, 1}).value_or(binder);
    return known_.emplace(part, image).second;
  };
  walk(terms_, term, is_done, [this](Term part) {
    const Term image = rebuilt(part);
    known_.emplace(part, image);
  });
  return known_.at(term.positive()).negated_if(term.negated());
}

Term Rewriter::rebuilt(Term part) {
  const Node& node = terms_[part];
  std::vector<Term> args;
  for (const Term arg : node.args) args.push_back(known_.at(arg.positive()).negated_if(arg.negated()));
  if (const std::optional<Term> image = image_(part, args)) return *image;
  return std::ranges::equal(args, node.args) ? part : terms_.rebuild(node, args);
}

}  // namespace orcheck::inline solver
