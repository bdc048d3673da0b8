#include "engine/invariants/guarded_equalities.hpp"

#include <map>

namespace orcheck::engine {
namespace {

constexpr std::int64_t most_values = 34;
constexpr std::size_t most_conjectures = 6000;

}  // namespace

GuardedEqualities::GuardedEqualities(System& system, const Cone& cone) : terms_(system.terms), cases_{{true_term}} {
  const auto is_unbounded = [&](int variable) { return !terms_.range(system.state[variable].term).is_finite(); };
  std::vector<bool> moves_with_one(system.state.size());
  for (const int transition : cone.transitions) {
    const std::vector<Update>& updates = system.transitions[transition].updates;
    if (std::ranges::none_of(updates, is_unbounded, &Update::variable)) continue;
    for (const Update& update : updates) moves_with_one[update.variable] = true;
  }
  for (const int index : cone.variables) {
    const StateVariable& variable = system.state[index];
    const Interval range = terms_.range(variable.term);
    if (is_unbounded(index)) quantities_.push_back(variable.term);
    if (!moves_with_one[index] || !variable.initial || variable.sort >= 0 || range.size() > most_values) continue;
    for (Int value = range.lo; value <= range.hi; value += 1) cases_.push_back({terms_.is(variable.term, value)});
  }
  if (!cone.starts_or_reads_unbounded || quantities_.size() < 2 ||
      quantities_.size() * cases_.size() > most_conjectures)
    cases_.clear();
}

bool GuardedEqualities::allow(Evaluator& state) {
  bool has_changed = false;
  for (auto& [guard, links] : cases_) {
    if (!state.holds(guard)) continue;
    // Quantities stay together if they are off by the same amount.
    std::map<Link, std::size_t> leaders;
    std::vector<Link> weaker;
    for (std::size_t index = 0; index < quantities_.size(); ++index) {
      const Int value = state(quantities_[index]);
      const Link key = links.empty() ? Link{} : Link{links[index].leader, value - links[index].offset};
      const std::size_t leader = leaders.try_emplace(key, index).first->second;
      weaker.push_back({leader, value - state(quantities_[leader])});
    }
    has_changed |= std::exchange(links, weaker) != weaker;
  }
  return has_changed;
}

std::vector<Term> GuardedEqualities::conjectures() const {
  std::vector<Term> all;
  for (const auto& [guard, links] : cases_) {
    if (links.empty()) all.push_back(!guard);
    for (std::size_t index = 0; index < links.size(); ++index) {
      const auto& [leader, offset] = links[index];
      if (leader == index || (guard != true_term && cases_.front().links[index].leader != index)) continue;
      all.push_back(terms_.implies(guard, terms_.is(terms_.subtract(quantities_[index], quantities_[leader]), offset)));
    }
  }
  return all;
}

}  // namespace orcheck::engine
