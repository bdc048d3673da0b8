// The integer constructors of `Terms`. Sums are kept in a normal form, so that equal parts cancel.
#include <algorithm>

#include "solver/terms.hpp"

namespace orcheck::inline solver {
namespace {

using Op = Node::Op;

/// How far a comparison with a constant follows a chain of choices among constants.
constexpr int ite_reach = 6;

std::optional<bool> decided(Op op, const Interval& left, Int right) {
  if (op == Op::equal) {
    if (!left.contains(right)) return false;
    return left.lo == left.hi ? std::optional(true) : std::nullopt;
  }
  if (left.hi <= right) return true;
  return left.lo > right ? std::optional(false) : std::nullopt;
}

}  // namespace

void Terms::accumulate(Linear& linear, Term term, Int factor) const {
  const Node& node = (*this)[term];
  if (node.op != Op::constant && node.op != Op::sum) {
    linear.parts.emplace_back(term, factor);
    return;
  }
  linear.constant += node.value * factor;
  for (std::size_t index = 0; index < node.args.size(); ++index) {
    linear.parts.emplace_back(node.args[index], node.numbers[index] * factor);
  }
}

void Terms::normalise(Linear& linear) {
  std::sort(linear.parts.begin(), linear.parts.end());
  std::size_t kept = 0;
  for (const auto& part : linear.parts) {
    if (kept > 0 && linear.parts[kept - 1].first == part.first) {
      linear.parts[kept - 1].second += part.second;
    } else {
      linear.parts[kept++] = part;
    }
    if (linear.parts[kept - 1].second == 0) --kept;
  }
  linear.parts.resize(kept);
}

Interval Terms::range(const Linear& linear) const {
  Interval total{linear.constant, linear.constant};
  for (const auto& [term, factor] : linear.parts) total = total + range(term) * Interval{factor, factor};
  return total;
}

Term Terms::from_linear(Linear linear) {
  normalise(linear);
  if (linear.parts.size() == 1 && linear.constant == 0 && linear.parts[0].second == 1) return linear.parts[0].first;
  Node node{.op = Op::sum, .range = range(linear), .value = linear.constant};
  if (node.range.lo == node.range.hi) return number(node.range.lo);
  for (const auto& [term, factor] : linear.parts) {
    node.args.push_back(term);
    node.numbers.push_back(factor);
  }
  return intern(std::move(node));
}

Term Terms::sum(std::span<const Term> parts) {
  Linear linear;
  for (const Term part : parts) accumulate(linear, part, 1);
  return from_linear(std::move(linear));
}

Term Terms::add(Term a, Term b) { return sum(std::array{a, b}); }

Term Terms::subtract(Term a, Term b) {
  Linear linear;
  accumulate(linear, a, 1);
  accumulate(linear, b, -1);
  return from_linear(std::move(linear));
}

Term Terms::multiply(Term a, Term b) {
  if (is_constant(b)) std::swap(a, b);
  if (is_constant(a)) {
    Linear linear;
    accumulate(linear, b, value(a));
    return from_linear(std::move(linear));
  }
  return intern({.op = Op::product, .range = range(a) * range(b), .args = {std::min(a, b), std::max(a, b)}});
}

Term Terms::quotient(Term a, Int divisor) {
  if (divisor == 1) return a;
  const Interval result = range(a) / divisor;
  if (result.lo == result.hi) return number(result.lo);
  return intern({.op = Op::quotient, .range = result, .value = divisor, .args = {a}});
}

Term Terms::remainder(Term a, Int divisor) {
  if (divisor == 1) return number(0);
  const Interval rounds = range(a) / divisor;
  if (rounds.lo == rounds.hi) return subtract(a, number(rounds.lo * divisor));
  return intern({.op = Op::remainder, .range = {0, divisor - 1}, .value = divisor, .args = {a}});
}

Term Terms::clamp(Term a, Interval bounds) {
  if (bounds.contains(range(a))) return a;
  const Interval result{bounds.clamp(range(a).lo), bounds.clamp(range(a).hi)};
  if (result.lo == result.hi) return number(result.lo);
  return intern(
      {.op = Op::clamp, .sort = (*this)[a].sort, .range = result, .args = {a}, .numbers = {result.lo, result.hi}});
}

Term Terms::min(Term a, Term b) {
  if (is_constant(a)) std::swap(a, b);
  const Term least = is_constant(b) ? a : ite(at_most(a, b), a, b);
  return clamp(least, {-Int::infinity(), std::min(range(a).hi, range(b).hi)});
}

Term Terms::max(Term a, Term b) {
  if (is_constant(a)) std::swap(a, b);
  if (is_constant(b)) return clamp(a, {value(b), Int::infinity()});
  return ite(at_most(a, b), b, a);
}

Term Terms::at_most(Term a, Term b) { return compare(Op::at_most, a, b); }

Term Terms::within(Term term, Interval bounds) {
  const Term above = bounds.lo.is_finite() ? at_most(number(bounds.lo), term) : true_term;
  return and_of(above, bounds.hi.is_finite() ? at_most(term, number(bounds.hi)) : true_term);
}

Term Terms::compare_with_constant(Op op, Term term, Int constant, int ites_to_enter) {
  const Node& node = (*this)[term];
  if (const auto answer = decided(op, node.range, constant)) return truth(*answer);
  if (node.op == Op::clamp && op == Op::at_most) return at_most(node.args[0], number(constant));
  if (node.op == Op::ite && ites_to_enter > 0 &&
      (decided(op, range(node.args[1]), constant) || decided(op, range(node.args[2]), constant))) {
    const Term then = compare_with_constant(op, node.args[1], constant, ites_to_enter - 1);
    return ite(node.args[0], then, compare_with_constant(op, node.args[2], constant, ites_to_enter - 1));
  }
  // At the ends of its range, a term has one way to be compared.
  if (op == Op::at_most && constant == node.range.lo) return compare_with_constant(Op::equal, term, constant, 0);
  if (op == Op::at_most && constant + 1 == node.range.hi) {
    return !compare_with_constant(Op::equal, term, node.range.hi, 0);
  }
  if (op == Op::equal && node.range.lo + 1 == constant && constant == node.range.hi) {
    return !compare_with_constant(Op::equal, term, node.range.lo, 0);
  }
  return intern({.op = op, .is_bool = true, .args = {term, number(constant)}});
}

Term Terms::compare(Op op, Term a, Term b) {
  Linear difference;
  accumulate(difference, a, 1);
  accumulate(difference, b, -1);
  normalise(difference);
  if (const auto answer = decided(op, range(difference), 0)) return truth(*answer);

  // The oldest part goes on the left with a positive factor: `d <= 0` is `not (1 - d <= 0)`.
  const bool flip = difference.parts[0].second < 0;
  const bool negate = flip && op == Op::at_most;
  const Int sign = flip ? -1 : 1;
  Linear left;
  Linear right{.constant = -(difference.constant * sign + (negate ? 1 : 0))};
  for (const auto& [term, factor] : difference.parts) {
    if (factor * sign > 0) {
      left.parts.emplace_back(term, factor * sign);
    } else {
      right.parts.emplace_back(term, -factor * sign);
    }
  }
  const Term smaller = from_linear(std::move(left));
  if (right.parts.empty()) return compare_with_constant(op, smaller, right.constant, ite_reach).negated_if(negate);
  const Term larger = from_linear(std::move(right));
  return intern({.op = op, .is_bool = true, .args = {smaller, larger}}).negated_if(negate);
}

}  // namespace orcheck::inline solver
