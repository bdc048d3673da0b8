#include "solver/evaluator.hpp"

#include <algorithm>

#include "solver/walk.hpp"
#include "support/errors.hpp"

namespace orcheck::inline solver {

void Evaluator::set(Term variable, Int value) {
  if (variable.node() >= entries_.size()) entries_.resize(terms_.size());
  entries_[variable.node()] = {value, true_term, UINT64_MAX};
  ++round_;
  ++operations_;
}

Int Evaluator::known(Term term) const {
  const Int value = entries_[term.node()].value;
  return term.negated() ? 1 - value : value;
}

Int Evaluator::compute(const Node& node) const {
  using Op = Node::Op;
  const auto arg = [&](std::size_t index) { return known(node.args[index]); };
  switch (node.op) {
    case Op::constant: return node.value;
    case Op::variable: return default_value(node);
    case Op::all: return std::ranges::all_of(node.args, [this](Term part) { return known(part) != 0; }) ? 1 : 0;
    case Op::iff:
    case Op::equal: return arg(0) == arg(1) ? 1 : 0;
    case Op::ite: return arg(arg(0) != 0 ? 1 : 2);
    case Op::at_most: return arg(0) <= arg(1) ? 1 : 0;
    case Op::product: return arg(0) * arg(1);
    case Op::quotient: return arg(0) / node.value;
    case Op::remainder: return arg(0) % node.value;
    case Op::clamp: return node.range.clamp(arg(0));
    case Op::apply:
    case Op::generic:
    case Op::bound:
    case Op::forall:
    case Op::total: throw InternalFault("a first-order term has no value");
    case Op::sum: break;
  }
  Int total = node.value;
  for (std::size_t index = 0; index < node.args.size(); ++index) total += node.numbers[index] * arg(index);
  return total;
}

Int Evaluator::operator()(Term term) {
  if (term.node() >= entries_.size()) entries_.resize(terms_.size());
  if (entries_[term.node()].valid_until >= round_) return known(term);
  const Term culprit = entries_[term.node()].culprit;
  if (culprit != true_term && !holds(culprit)) return term.negated() ? 1 : 0;
  walk_lazily(
      terms_, term, [this](Term part) { return entries_[part.node()].valid_until >= round_; },
      [this](Term part) { return std::optional(known(part) != 0); },
      [this](Term part) {
        Entry& entry = entries_[part.node()];
        entry.value = compute(terms_[part]);
        entry.valid_until = round_;
        ++operations_;
      });
  const Node& node = terms_[term];
  if (node.op == Node::Op::all && node.args.size() > 8 && known(term.positive()) == 0) {
    entries_[term.node()].culprit = *std::ranges::find_if(node.args, [this](Term part) { return known(part) == 0; });
  }
  return known(term);
}

}  // namespace orcheck::inline solver
