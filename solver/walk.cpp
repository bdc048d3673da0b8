#include "solver/walk.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>

namespace orcheck::inline solver {

std::vector<Term> variables_in(const Terms& terms, Term root) {
  if (terms[root].op == Node::Op::variable) return {root.positive()};
  std::vector<Term> variables;
  boost::unordered_flat_set<Term> seen;
  walk(
      terms, root, [&](Term part) { return seen.contains(part); },
      [&](Term part) {
        seen.insert(part);
        if (terms[part].op == Node::Op::variable) variables.push_back(part);
      });
  std::ranges::sort(variables);
  return variables;
}

std::vector<Term> conjuncts_of(const Terms& terms, Term root) {
  std::vector<Term> conjuncts;
  boost::unordered_flat_set<Term> seen{true_term};
  for (std::vector<Term> pending{root}; !pending.empty();) {
    const Term part = pending.back();
    pending.pop_back();
    if (!seen.insert(part).second) continue;
    if (terms[part].op == Node::Op::all && !part.negated()) {
      pending.insert(pending.end(), terms[part].args.rbegin(), terms[part].args.rend());
    } else {
      conjuncts.push_back(part);
    }
  }
  return conjuncts;
}

Int factor_in(const Terms& terms, Term sum, Term part) {
  if (sum == part) return 1;
  const Node& node = terms[sum];
  const auto found = std::ranges::find(node.args, part);
  return node.op == Node::Op::sum && found != node.args.end() ? node.numbers[found - node.args.begin()] : 0;
}

}  // namespace orcheck::inline solver
