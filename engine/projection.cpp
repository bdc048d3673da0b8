#include "engine/projection.hpp"

#include <algorithm>

#include "solver/walk.hpp"

namespace orcheck {

using Op = Node::Op;

Projection::Projection(System& system) : system_(system), terms_(system.terms), evaluator_(system.terms) {
  for (const StateVariable& variable : system.state) ordered_[variable.term] = variable.ordered;
}

Cube Projection::around(const std::vector<Int>& state, const std::vector<Int>& inputs,
                        std::span<const Term> conditions) {
  for (std::size_t index = 0; index < state.size(); ++index) evaluator_.set(system_.state[index].term, state[index]);
  for (std::size_t index = 0; index < inputs.size(); ++index) evaluator_.set(system_.inputs[index], inputs[index]);
  visited_.clear();
  cube_.clear();
  pending_.assign(conditions.begin(), conditions.end());
  while (!pending_.empty()) {
    const Term condition = pending_.back().positive();
    pending_.pop_back();
    if (cost(condition) > 0 && visited_.emplace(condition, condition).second) justify(condition);
  }
  std::ranges::sort(cube_);
  cube_.erase(std::unique(cube_.begin(), cube_.end()), cube_.end());
  return cube_;
}

int Projection::cost(Term term) {
  if (term.node() >= costs_.size()) costs_.resize(terms_.size(), -1);
  if (costs_[term.node()] >= 0) return costs_[term.node()];
  walk(
      terms_, term, [this](Term part) { return costs_[part.node()] >= 0; },
      [this](Term part) {
        int total = ordered_.contains(part) ? 1 : 0;
        for (const Term arg : terms_[part].args) total = std::min(total + costs_[arg.node()], 1 << 24);
        costs_[part.node()] = total;
      });
  return costs_[term.node()];
}

void Projection::justify(Term condition) {
  const Node& node = terms_[condition];
  if (node.op == Op::variable) {
    keep(condition);
  } else if (node.op == Op::equal || node.op == Op::at_most) {
    keep_comparison(node);
  } else if (node.op == Op::ite) {
    pending_.insert(pending_.end(), {node.args[0], node.args[evaluator_.holds(node.args[0]) ? 1 : 2]});
  } else if (node.op == Op::iff || evaluator_.holds(condition)) {
    pending_.insert(pending_.end(), node.args.begin(), node.args.end());
  } else {
    Term cheapest = always;
    int least = INT32_MAX;
    for (const Term arg : node.args) {
      const int price = visited_.contains(arg.positive()) ? 0 : cost(arg);
      if (price >= least || evaluator_.holds(arg)) continue;
      cheapest = arg;
      least = price;
    }
    pending_.push_back(cheapest);
  }
}

void Projection::keep(Term literal) {
  if (!terms_.is_constant(literal)) cube_.push_back(literal.negated_if(!evaluator_.holds(literal)));
}

bool Projection::is_name(Term integer) const {
  const auto found = ordered_.find(integer);
  return found != ordered_.end() && !found->second;
}

void Projection::keep_comparison(const Node& node) {
  const Term left = simplified(node.args[0]);
  const Term right = simplified(node.args[1]);
  if (node.op == Op::at_most) return keep(terms_.at_most(left, right));
  if (is_name(left) || is_name(right)) return keep(terms_.equal(left, right));
  // Two bounds can be dropped or loosened one by one.
  const Int difference = evaluator_(left) - evaluator_(right);
  if (difference >= 0) keep(terms_.at_most(left, right));
  if (difference <= 0) keep(terms_.at_most(right, left));
}

Term Projection::simplified(Term integer) {
  while (terms_[integer].op == Op::ite) {
    const Node& choice = terms_[integer];
    pending_.push_back(choice.args[0]);
    integer = choice.args[evaluator_.holds(choice.args[0]) ? 1 : 2];
  }
  if (cost(integer) == 0) return terms_.number(evaluator_(integer));
  if (const auto found = visited_.find(integer); found != visited_.end()) return found->second;
  const Node& node = terms_[integer];
  Term result = integer;
  if (node.op == Op::clamp) {
    const Term inner = simplified(node.args[0]);
    const Int value = evaluator_(inner);
    result = node.range.contains(value) ? inner : terms_.number(node.range.clamp(value));
    if (value <= node.range.hi && node.range.lo.is_finite()) keep(terms_.at_most(terms_.number(node.range.lo), inner));
    if (value >= node.range.lo && node.range.hi.is_finite()) keep(terms_.at_most(inner, terms_.number(node.range.hi)));
  } else if (node.op != Op::variable) {
    std::vector<Term> args;
    for (const Term arg : node.args) args.push_back(simplified(arg));
    result = terms_.rebuild(node, args);
  }
  visited_.emplace(integer, result);
  return result;
}

std::optional<Term> Projection::excess(Term literal) {
  const Node& node = terms_[literal];
  if ((node.op != Op::at_most && node.op != Op::equal) || is_name(node.args[0])) return std::nullopt;
  Term difference = terms_.subtract(node.args[0], node.args[1]);
  if (node.op == Op::equal) {
    // An equality at either end of a range is a bound.
    if (terms_.range(difference).hi == 0) difference = terms_.subtract(terms_.number(0), difference);
    if (terms_.range(difference).lo != 0) return std::nullopt;
  }
  return literal.negated() ? terms_.subtract(terms_.number(1), difference) : difference;
}

}  // namespace orcheck
