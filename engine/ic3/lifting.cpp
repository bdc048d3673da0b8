// Lifting (Eén, Mishchenko and Brayton, 2011) widens one state to a cube of states that behave alike. It follows the
// evaluation of some conditions, and keeps only the comparisons on the state that decided them. These stay at word
// level: `x + y <= 9`, not bits.
//
// A narrow input keeps its value. A wide one is replaced by a term over the state that serves as well (model-based
// projection: Komuravelli, Gurfinkel and Chaki, 2014). So every state of the cube has inputs that meet the conditions,
// and a chain of proof obligations is a real path.

#include "engine/ic3/lifting.hpp"

#include <algorithm>

#include "engine/ic3/linear.hpp"
#include "solver/walk.hpp"

namespace orcheck::engine {
namespace {

using Op = Node::Op;

constexpr std::int64_t few_input_values = 16;
constexpr std::size_t fewest_clauses = 3;
constexpr int cost_of_variable = 4;

}  // namespace

Lifting::Lifting(System& system, const Reductions& reductions)
    : system_(system), terms_(system.terms), finds_predicates_(reductions.predicates), evaluator_(system.terms) {
  for (const StateVariable& variable : system.state) state_[variable.term] = &variable;
  for (const Term input : system.ordered_inputs) {
    if (reductions.arithmetic && terms_.range(input).size() > few_input_values) wide_inputs_.insert(input);
  }
}

Cube Lifting::around(const std::vector<Int>& state, const std::vector<Int>& inputs, std::span<const Term> conditions) {
  for (std::size_t index = 0; index < state.size(); ++index) evaluator_.set(system_.state[index].term, state[index]);
  for (std::size_t index = 0; index < inputs.size(); ++index) evaluator_.set(system_.inputs[index], inputs[index]);
  visited_.clear();
  cube_.clear();
  inputs_met_.clear();
  pending_.assign(conditions.begin(), conditions.end());
  while (!pending_.empty()) {
    const Term condition = pending_.back().positive();
    pending_.pop_back();
    if (cost(condition) > 0 && visited_.emplace(condition, condition).second) justify(condition);
  }
  cube_ = cube_of(std::move(cube_));
  for (const Term input : inputs_met_) project(input);
  add_predicates();
  return cube_;
}

int Lifting::cost(Term term) {
  if (term.node() >= costs_.size()) costs_.resize(terms_.size(), -1);
  if (costs_[term.node()] >= 0) return costs_[term.node()];
  walk(
      terms_, term, [this](Term part) { return costs_[part.node()] >= 0; },
      [this](Term part) {
        int total = state_.contains(part) ? cost_of_variable : wide_inputs_.contains(part) ? 1 : 0;
        for (const Term arg : terms_[part].args) total = std::min(total + costs_[arg.node()], 1 << 24);
        costs_[part.node()] = total;
      });
  return costs_[term.node()];
}

void Lifting::justify(Term condition) {
  const Node& node = terms_[condition];
  if (node.op == Op::variable) {
    keep(condition);
  } else if (node.op == Op::equal || node.op == Op::at_most) {
    keep_comparison(node);
  } else if (node.op == Op::ite) {
    pending_.insert(pending_.end(), {node.args[0], node.args[evaluator_.holds(node.args[0]) ? 1 : 2]});
  } else if (node.op == Op::iff) {
    pending_.insert(pending_.end(), node.args.begin(), node.args.end());
  } else {
    justify_conjunction(condition);
  }
}

void Lifting::justify_conjunction(Term condition) {
  const Node& node = terms_[condition];
  if (evaluator_.holds(condition)) {
    note_predicate(condition);
    pending_.insert(pending_.end(), node.args.begin(), node.args.end());
    return;
  }
  Term cheapest = true_term;
  int least = INT32_MAX;
  for (const Term arg : node.args) {
    const int price = visited_.contains(arg.positive()) ? 0 : cost(arg);
    if (price >= least || evaluator_.holds(arg)) continue;
    cheapest = arg;
    least = price;
  }
  pending_.push_back(cheapest);
}

void Lifting::keep(Term literal) {
  if (!terms_.is_constant(literal)) cube_.push_back(literal.negated_if(!evaluator_.holds(literal)));
}

bool Lifting::is_name(Term integer) const {
  const auto found = state_.find(integer);
  return found != state_.end() && !found->second->ordered;
}

void Lifting::keep_comparison(const Node& node) {
  const Term left = simplified(node.args[0]);
  const Term right = simplified(node.args[1]);
  if (node.op == Op::at_most) return keep(terms_.at_most(left, right));
  if (is_name(left) || is_name(right)) return keep(terms_.equal(left, right));
  const Int difference = evaluator_(left) - evaluator_(right);
  // Taking sides would make a cube for each way in which several values can differ. Only projection needs it.
  const auto is_input = [this](Term variable) { return wide_inputs_.contains(variable); };
  if (difference != 0 && std::ranges::none_of(variables_in(terms_, terms_.equal(left, right)), is_input))
    return keep(terms_.equal(left, right));
  // Two bounds can be dropped or loosened one by one.
  if (difference >= 0) keep(terms_.at_most(left, right));
  if (difference <= 0) keep(terms_.at_most(right, left));
}

Term Lifting::simplified(Term integer) {
  while (terms_[integer].op == Op::ite) {
    const Node& choice = terms_[integer];
    pending_.push_back(choice.args[0]);
    integer = choice.args[evaluator_.holds(choice.args[0]) ? 1 : 2];
  }
  if (cost(integer) == 0) return terms_.number(evaluator_(integer));
  if (const auto found = visited_.find(integer); found != visited_.end()) return found->second;
  const Node& node = terms_[integer];
  Term result = integer;
  if (wide_inputs_.contains(integer)) inputs_met_.push_back(integer);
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

std::optional<Term> Lifting::excess(Term literal) {
  const Node& node = terms_[literal];
  return node.args.empty() || is_name(node.args[0]) ? std::nullopt : excess_of(terms_, literal);
}

/// The greatest of its lower bounds in the cube, if it is only ever added to other things.
std::optional<Term> Lifting::tightest_bound(Term input) {
  std::vector<Term> lower;
  std::vector<Term> upper;
  for (const Term literal : cube_) {
    if (!has(variables_in(terms_, literal), input)) continue;
    const std::optional<Term> sum = excess(literal);
    if (!sum) return std::nullopt;
    for (const Term part : parts_of(terms_, *sum)) {
      if (part != input && has(variables_in(terms_, part), input)) return std::nullopt;
    }
    const Int factor = factor_in(terms_, *sum, input);
    if (factor == -1) lower.push_back(terms_.add(input, *sum));
    if (factor == 1) upper.push_back(terms_.subtract(input, *sum));
  }
  if (terms_.range(input).lo.is_finite()) lower.push_back(terms_.number(terms_.range(input).lo));
  if (lower.empty()) return std::nullopt;
  return std::ranges::max(lower, {},
                          [&](Term bound) { return std::pair(evaluator_(bound), std::ranges::count(upper, bound)); });
}

/// Says whether the state is still in the cube then. Any image for which it is, is sound.
bool Lifting::substitute(Term input, Term image) {
  Substitution replace(terms_, input);
  replace.bind(input, image);
  const Interval range = terms_.range(input);
  std::vector<Term> literals;
  if (range.lo.is_finite()) literals.push_back(terms_.at_most(terms_.number(range.lo), image));
  if (range.hi.is_finite()) literals.push_back(terms_.at_most(image, terms_.number(range.hi)));
  for (const Term literal : cube_) literals.push_back(replace(literal));
  if (!std::ranges::all_of(literals, [this](Term literal) { return evaluator_.holds(literal); })) return false;
  cube_ = cube_of(std::move(literals));
  return true;
}

void Lifting::project(Term input) {
  const std::optional<Term> bound = tightest_bound(input);
  if (!bound || !substitute(input, *bound)) substitute(input, terms_.number(evaluator_(input)));
}

/// A disjunction of Boolean state variables, which symmetry can move as it stands.
bool Lifting::is_plain_clause(Term clause) {
  const auto is_variable = [this](Term literal) { return state_.contains(literal.positive()); };
  return clause.negated() && terms_[clause].op == Op::all && std::ranges::all_of(terms_[clause].args, is_variable);
}

void Lifting::note_predicate(Term conjunction) {
  const Node& node = terms_[conjunction];
  if (!finds_predicates_ || node.args.size() < fewest_clauses || !considered_.insert(conjunction).second) return;
  if (!std::ranges::all_of(node.args, [this](Term clause) { return is_plain_clause(clause); })) return;
  predicates_.insert(conjunction);
  for (const Term clause : node.args) {
    for (const Term negation : terms_[clause].args) predicates_with_[!negation].push_back(conjunction);
  }
}

/// Those that hold, and that the cube says much about. They only make it smaller, until generalisation drops the rest.
void Lifting::add_predicates() {
  std::map<Term, std::size_t> shared;
  for (const Term literal : cube_) {
    const auto found = predicates_with_.find(literal);
    if (found == predicates_with_.end()) continue;
    for (const Term predicate : found->second) ++shared[predicate];
  }
  for (const auto& [predicate, literals] : shared) {
    if (2 * literals > terms_[predicate].args.size() && evaluator_.holds(predicate))
      cube_ = with(std::move(cube_), predicate);
  }
}

}  // namespace orcheck::engine
