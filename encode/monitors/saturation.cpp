// A term's *window* is an interval such that its user cannot tell apart the values at or beyond either end. Windows
// start at a comparison with something bounded, and are carried down through the arithmetic to the counters.
//
// A counter that only moves one way may stop at the end of its window, since no user can tell from then on.

#include "encode/monitors/saturation.hpp"

#include <algorithm>

#include "solver/walk.hpp"

namespace orcheck::encode {
namespace {

using Op = Node::Op;
/// Users come before their arguments.
using Windows = std::map<Term, Interval, std::greater<>>;

Interval divided_outwards(Interval window, Int factor) {
  if (factor < 0) return divided_outwards({-window.hi, -window.lo}, -factor);
  return {window.lo / factor, -(-window.hi / factor)};
}

Interval argument_window(const Terms& terms, const Node& node, const Interval& window, std::size_t position) {
  const auto range = [&](std::size_t index) { return terms.range(node.args[index]); };
  switch (node.op) {
    case Op::equal:
    case Op::at_most: return range(1 - position) + Interval{-1, 1};
    case Op::ite:
    case Op::apply: return window;
    case Op::clamp: return {node.range.clamp(window.lo), node.range.clamp(window.hi)};
    case Op::quotient: return window * Interval{node.value, node.value} + Interval{0, node.value - 1};
    case Op::product:
      if (range(0).lo < 0 || range(1).lo < 0) return Interval::everything();
      return {-Int::infinity(), std::max(window.hi, Int(1))};
    case Op::sum: {
      Interval rest{node.value, node.value};
      for (std::size_t index = 0; index < node.args.size(); ++index) {
        if (index != position) rest = rest + range(index) * Interval{node.numbers[index], node.numbers[index]};
      }
      return divided_outwards(window - rest, node.numbers[position]);
    }
    case Op::constant:
    case Op::variable:
    case Op::all:
    case Op::iff:
    case Op::generic:
    case Op::bound:
    case Op::forall:
    case Op::total:
    case Op::remainder: break;
  }
  return Interval::everything();
}

Label of_twin(Label label) {
  label.family = INT32_MAX - label.family;
  return label;
}

class Saturation {
 public:
  Saturation(System& system, const std::vector<Counter>& counters) : system_(system), terms_(system.terms) {
    for (const Counter& counter : counters) counters_.emplace(system.state[counter.variable].term, counter.variable);
  }

  std::map<int, int> run(const std::vector<Term*>& roots) {
    std::vector<Term> order;
    Sweep sweep(terms_);
    for (const Term* root : roots) sweep.from(*root, [&](Term term) { order.push_back(term); });
    uses_twins_.resize(terms_.size());
    exact_.resize(terms_.size());
    capped_.resize(terms_.size());
    for (const Term term : order) {
      const Node& node = terms_[term];
      const auto unbounded = [this](Term arg) { return !is_bounded(arg); };
      if (node.range.is_finite() && std::ranges::any_of(node.args, unbounded)) uses_twins_[term.node()] = plan(term);
    }
    for (const auto& [counter, kept] : kept_) {
      twins_[counters_.at(counter)] = static_cast<int>(system_.state.size());
      system_.state.push_back({.term = terms_.fresh_like(terms_.fresh_int(kept), terms_[counter].numbers),
                               .initial = 0,
                               .ordered = true,
                               .label = of_twin(system_.state[counters_.at(counter)].label),
                               .indices = system_.state[counters_.at(counter)].indices});
    }
    for (const auto& [label, variable] : std::map(system_.labels)) {
      if (twins_.contains(variable)) system_.labels.emplace(of_twin(label), twins_.at(variable));
    }
    for (const Term term : order) rewrite(term);
    std::vector<std::vector<Update>> added;
    for (const Transition& transition : system_.transitions) added.push_back(twin_updates(transition));
    for (Term* root : roots) *root = image(exact_, *root);
    for (std::size_t index = 0; index < added.size(); ++index) {
      std::ranges::copy(added[index], std::back_inserter(system_.transitions[index].updates));
    }
    return twins_;
  }

 private:
  /// Whether twins will do below a bounded term. If so, widens them as far as it needs.
  bool plan(Term root) {
    Windows windows{{root, Interval::everything()}};
    std::vector<std::pair<Term, Interval>> wanted;
    for (const auto& [term, window] : windows) {
      const Node& node = terms_[term];
      if (node.op == Op::total) return false;
      if (node.op == Op::variable) {
        const Interval kept = hull({0, 0}, {node.range.clamp(window.lo), node.range.clamp(window.hi)});
        const bool one_way = node.range.lo == 0 || node.range.hi == 0;
        if (!counters_.contains(term) || !one_way || !kept.is_finite()) return false;
        wanted.emplace_back(term, kept);
      }
      for (std::size_t position = 0; position < node.args.size(); ++position) {
        if (is_bounded(node.args[position])) continue;
        const Interval below = argument_window(terms_, node, window, position);
        Interval& known = windows.try_emplace(node.args[position], below).first->second;
        known = hull(known, below);
      }
    }
    for (const auto& [counter, kept] : wanted) kept_[counter] = hull(kept_[counter], kept);
    return true;
  }

  bool is_bounded(Term term) const { return terms_.range(term).is_finite() || terms_.is_id(term); }

  static Term image(const std::vector<Term>& images, Term term) {
    return images[term.node()].negated_if(term.negated());
  }

  Term rebuilt(Term term, const std::vector<Term>& images) {
    const Node& node = terms_[term];
    std::vector<Term> args;
    for (const Term arg : node.args) args.push_back(image(images, arg));
    return std::ranges::equal(args, node.args) ? term : terms_.rebuild(node, args);
  }

  void rewrite(Term term) {
    const std::uint32_t index = term.node();
    exact_[index] = rebuilt(term, uses_twins_[index] ? capped_ : exact_);
    if (kept_.contains(term)) {
      capped_[index] = system_.state[twins_.at(counters_.at(term))].term;
    } else {
      capped_[index] = is_bounded(term) ? exact_[index] : rebuilt(term, capped_);
    }
  }

  std::vector<Update> twin_updates(const Transition& transition) {
    std::vector<Update> updates;
    for (const Update& update : transition.updates) {
      const auto twin = twins_.find(update.variable);
      if (twin == twins_.end()) continue;
      const Interval kept = terms_.range(system_.state[twin->second].term);
      updates.push_back({twin->second, terms_.clamp(image(capped_, update.value), kept)});
    }
    return updates;
  }

  System& system_;
  Terms& terms_;
  std::map<Term, int> counters_;
  std::map<Term, Interval> kept_;
  std::map<int, int> twins_;
  std::vector<bool> uses_twins_;  ///< This and the next two are by node.
  std::vector<Term> exact_;
  std::vector<Term> capped_;
};

}  // namespace

std::map<int, int> saturate(System& system, const std::vector<Counter>& counters,
                            const std::vector<Term*>& conditions) {
  if (counters.empty()) return {};
  std::vector<Term*> roots = conditions;
  roots.push_back(&system.initially);
  for (Transition& transition : system.transitions) {
    roots.push_back(&transition.possible);
    for (Update& update : transition.updates) roots.push_back(&update.value);
  }
  return Saturation(system, counters).run(roots);
}

}  // namespace orcheck::encode
