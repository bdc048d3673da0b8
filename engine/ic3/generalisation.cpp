// Inductive generalisation (Bradley, 2011): a blocked cube is widened for as long as it stays blocked. It drops
// literals, and blocks a state that stands in the way, a counterexample to generalisation or CTG (Hassan, Bradley and
// Somenzi, 2013). It also adds up bounds and moves them outwards, since a lemma about amounts is rarely a part of the
// cube.
//
// Any guess is sound here: a wider cube is taken only if it has no initial state and is relatively inductive.

#include "engine/ic3/ic3.hpp"

namespace orcheck::engine {
namespace {

/// How far an unbounded quantity's bound is loosened in one go.
constexpr std::int64_t widest_loosening = 64;
constexpr std::int64_t few_values = 16;
constexpr std::size_t most_bounds_combined = 6;

}  // namespace

void Ic3::generalise(Cube& cube, int level, bool blocks_ctgs) {
  drop_literals(cube, level, blocks_ctgs && level > 1);
  combine_bounds(cube, level);
  for (const Term literal : Cube(cube)) loosen(cube, literal, level);
  for (const Term literal : cube) activity_[literal] += 1;
}

void Ic3::drop_literals(Cube& cube, int level, bool blocks_ctgs) {
  std::vector<Term> order = cube;
  std::ranges::stable_sort(
      order, {}, [this](Term literal) { return std::pair(step_.lifting.is_predicate(literal), activity_[literal]); });
  for (const Term literal : order) {
    Cube wider = without(cube, literal);
    if (wider.size() == cube.size() || meets_start(wider)) continue;
    if (is_relatively_inductive(wider, level) ||
        (blocks_ctgs && block_ctg(wider, level) && is_relatively_inductive(wider, level)))
      cube = std::move(wider);
  }
}

/// The state that keeps a cube from being inductive may itself be unreachable.
/// Says whether it could be blocked at once.
bool Ic3::block_ctg(const Cube& cube, int level) {
  Cube obstacle = predecessor_of(cube);
  const bool was_symmetric = proof_is_symmetric_;
  if (meets_start(obstacle) || !is_relatively_inductive(obstacle, level - 1)) return false;
  block(std::move(obstacle), level - 1, false);
  proof_is_symmetric_ = was_symmetric;
  return true;
}

/// For each two bounds in the cube, their sum, which they imply (Fourier and Motzkin):
/// `a > t` and `b <= t` give `a > b`.
std::vector<Ic3::Sum> Ic3::sums_in(const Cube& cube) {
  std::vector<std::pair<Term, Term>> bounds;
  for (const Term literal : cube) {
    const std::optional<Term> excess = step_.lifting.excess(literal);
    if (excess && terms_.range(*excess).size() > few_values) bounds.emplace_back(literal, *excess);
  }
  std::vector<Sum> sums;
  if (!step_.reductions.arithmetic || bounds.size() > most_bounds_combined) return sums;
  for (auto first = bounds.begin(); first != bounds.end(); ++first) {
    for (auto second = first + 1; second != bounds.end(); ++second) {
      const Term sum = terms_.at_most(terms_.add(first->second, second->second), terms_.number(0));
      if (!terms_.is_constant(sum)) sums.push_back({first->first, second->first, sum});
    }
  }
  return sums;
}

void Ic3::combine_bounds(Cube& cube, int level) {
  const auto is_blocked = [&](const Sum& sum) {
    return widen(cube, with(without(without(cube, sum.first), sum.second), sum.literal), level);
  };
  while (std::ranges::any_of(sums_in(cube), is_blocked)) {
  }
}

/// A frame bounds every counter, so within one a cube is blocked for a reason that does not last. This first looks for
/// a part of the cube, with a sum of its bounds, that is inductive without any frame. Such a part has only literals
/// that hold in each counterexample to induction (Bradley's `down`).
bool Ic3::block_by_sum(const Cube& cube) {
  const int beyond = frames_.top() + 2;
  for (const Sum& sum : sums_in(cube)) {
    Cube part = with(cube, sum.literal);
    if (!sums_tried_.insert(part).second) continue;
    while (has(part, sum.literal) && !meets_start(part)) {
      if (is_relatively_inductive(part, beyond)) {
        generalise(part, beyond, false);
        add_lemma(part, frames_.top());
        return true;
      }
      predecessor_of(part);
      if (std::erase_if(part, [this](Term literal) { return !step_.lifting.held(literal); }) == 0) break;
    }
  }
  return false;
}

/// Moves a bound outwards as far as the cube stays blocked.
void Ic3::loosen(Cube& cube, Term literal, int level) {
  const std::optional<Term> excess = step_.lifting.excess(literal);
  if (!excess) return;
  Int good = 0;
  Int bad = terms_.range(*excess).hi.is_finite() ? terms_.range(*excess).hi : widest_loosening;
  while (good + 1 < bad && has(cube, literal)) {
    const Int slack = good == 0 ? 1 : (good + bad) / 2;
    const Term looser = terms_.at_most(*excess, terms_.number(slack));
    if (widen(cube, with(without(cube, literal), looser), level)) {
      literal = looser;
      good = slack;
    } else {
      bad = slack;
    }
  }
}

}  // namespace orcheck::engine
