// Eliminates an existential variable by trying finitely many terms in its place: each of its values if they are few,
// and otherwise the points at which its linear comparisons change (virtual substitution: Loos and Weispfenning, 1993).
// The body is constant between those.

#include "solver/elimination.hpp"

#include <boost/unordered/unordered_flat_set.hpp>

#include "solver/first_order.hpp"
#include "solver/substitution.hpp"
#include "solver/walk.hpp"
#include "support/errors.hpp"

namespace orcheck::inline solver {
namespace {

constexpr std::int64_t few_values = 64;
constexpr std::int64_t most_values = 1 << 20;

/// The lowest value of each stretch over which no comparison in the body changes its truth.
std::optional<std::vector<Term>> turning_points(Terms& terms, Term variable, Term body) {
  boost::unordered_flat_set<Term> linear{variable};
  std::vector<Term> comparisons;
  bool only_linear = true;
  Sweep(terms).from(body, [&](Term term) {
    const Node& node = terms[term];
    if (std::ranges::none_of(node.args, [&](Term arg) { return linear.contains(arg); })) return;
    if (node.free_depth > 0) {
      only_linear = false;
    } else if (node.op == Node::Op::sum) {
      linear.insert(term);
    } else if (node.op == Node::Op::equal || node.op == Node::Op::at_most) {
      comparisons.push_back(term);
    } else {
      only_linear = false;
    }
  });
  if (!only_linear) return std::nullopt;

  const Interval range = terms.range(variable);
  std::vector<Term> points{terms.number(range.lo.is_finite() ? range.lo : range.clamp(0))};
  for (const Term comparison : comparisons) {
    Term difference = terms.subtract(terms[comparison].args[0], terms[comparison].args[1]);
    if (factor_in(terms, difference, variable) < 0) difference = terms.subtract(terms.number(0), difference);
    const Int factor = factor_in(terms, difference, variable);
    const Term rest = terms.subtract(terms.multiply(variable, terms.number(factor)), difference);
    // The rest could hold the variable again, inside a condition.
    Sweep below(terms);
    below.from(rest);
    if (below.reached(variable)) return std::nullopt;
    const Term crossing = terms.quotient(rest, factor);
    if (!range.lo.is_finite()) points.push_back(terms.clamp(terms.subtract(crossing, terms.number(1)), range));
    points.push_back(terms.clamp(crossing, range));
    points.push_back(terms.clamp(terms.add(crossing, terms.number(1)), range));
  }
  return points;
}

}  // namespace

std::optional<Term> eliminate(Terms& terms, Term variable, Term body) {
  Sweep below(terms);
  below.from(body);
  if (!below.reached(variable)) return body;

  ORCHECK_ASSERT(terms[variable].numbers.empty());
  if (terms.is_id(variable)) {
    const Term id = terms.fresh_generic(terms[variable].sort);
    const Term none = terms.number(-1);
    const Term for_none = terms.range(variable).lo < 0 ? replaced(terms, body, {&variable, 1}, {&none, 1}) : false_term;
    return terms.or_of(terms.exists({&id, 1}, replaced(terms, body, {&variable, 1}, {&id, 1})), for_none);
  }

  const Interval range = terms.range(variable);
  std::optional<std::vector<Term>> points;
  if (range.size() > few_values) points = turning_points(terms, variable, body);
  if (!points || range.size() <= std::ssize(*points)) {
    if (range.size() > most_values) return std::nullopt;
    points.emplace();
    for (Int value = range.lo; value <= range.hi; value += 1) points->push_back(terms.constant_like(variable, value));
  }
  std::vector<Term> cases;
  for (const Term point : *points) {
    this_task::checkpoint();
    Substitution at_point(terms, variable);
    at_point.bind(variable, point);
    cases.push_back(at_point(body));
  }
  return terms.any(cases);
}

}  // namespace orcheck::inline solver
