#include "engine/ic3/linear.hpp"

namespace orcheck::engine {

using Op = Node::Op;

std::optional<Term> excess_of(Terms& terms, Term literal) {
  const Node& node = terms[literal];
  if (node.op != Op::at_most && node.op != Op::equal) return std::nullopt;
  Term difference = terms.subtract(node.args[0], node.args[1]);
  if (node.op == Op::equal) {
    // An equality at either end of a range is a bound.
    if (terms.range(difference).hi == 0) difference = terms.subtract(terms.number(0), difference);
    if (terms.range(difference).lo != 0) return std::nullopt;
  }
  return literal.negated() ? terms.subtract(terms.number(1), difference) : difference;
}

std::vector<Term> parts_of(const Terms& terms, Term sum) {
  const Node& node = terms[sum];
  return node.op == Op::sum ? std::vector<Term>(node.args.begin(), node.args.end()) : std::vector{sum};
}

}  // namespace orcheck::engine
