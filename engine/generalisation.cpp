// IC3's inductive generalisation: a blocked cube is widened for as long as it stays blocked. Beside dropping literals,
// it adds up bounds and moves them outwards, since a lemma about amounts is rarely a part of the cube.
#include "engine/ic3.hpp"
#include "engine/linear.hpp"

namespace orcheck {
namespace {

/// How far an unbounded quantity's bound is loosened in one go.
constexpr std::int64_t widest_loosening = 64;
constexpr std::int64_t few_values = 16;
constexpr std::size_t most_bounds_combined = 6;

}  // namespace

void Ic3::generalise(Cube& cube, int level, bool blocks_obstacles) {
  drop_literals(cube, level, blocks_obstacles && level > 1);
  combine_bounds(cube, level);
  for (const Term literal : Cube(cube)) loosen(cube, literal, level);
  for (const Term literal : cube) activity_[literal] += 1;
}

void Ic3::drop_literals(Cube& cube, int level, bool blocks_obstacles) {
  std::vector<Term> order = cube;
  std::ranges::stable_sort(order, {}, [this](Term literal) {
    return std::pair(step_.lifting.is_predicate(literal), activity_[literal]);
  });
  for (const Term literal : order) {
    Cube wider = without(cube, literal);
    if (wider.size() == cube.size() || meets_start(wider)) continue;
    if (is_inductive(wider, level) || (blocks_obstacles && block_obstacle(wider, level) && is_inductive(wider, level)))
      cube = std::move(wider);
  }
}

/// The state that keeps a cube from being inductive may itself be unreachable (a counterexample to generalisation:
/// Hassan, Bradley and Somenzi, 2013). Says whether it could be blocked at once.
bool Ic3::block_obstacle(const Cube& cube, int level) {
  Cube obstacle = predecessor_of(cube);
  const bool was_symmetric = proof_is_symmetric_;
  if (meets_start(obstacle) || !is_inductive(obstacle, level - 1)) return false;
  block(std::move(obstacle), level - 1, false);
  proof_is_symmetric_ = was_symmetric;
  return true;
}

/// The cube with two of its bounds replaced by their sum, which they imply (Fourier and Motzkin): `a > t` and `b <= t`
/// by `a > b`. With `keeps_one` there are also those that still have one of the two.
std::vector<Cube> Ic3::with_summed_bounds(const Cube& cube, bool keeps_one) {
  std::vector<std::pair<Term, Term>> bounds;
  for (const Term literal : cube) {
    const std::optional<Term> excess = step_.lifting.excess(literal);
    if (excess && terms_.range(*excess).size() > few_values) bounds.emplace_back(literal, *excess);
  }
  std::vector<Cube> cubes;
  if (!step_.reductions.arithmetic || bounds.size() > most_bounds_combined) return cubes;
  for (auto first = bounds.begin(); first != bounds.end(); ++first) {
    for (auto second = first + 1; second != bounds.end(); ++second) {
      const Term sum = terms_.at_most(terms_.add(first->second, second->second), terms_.number(0));
      if (terms_.is_constant(sum)) continue;
      const Cube summed = with(without(without(cube, first->first), second->first), sum);
      cubes.push_back(summed);
      if (keeps_one) cubes.insert(cubes.end(), {with(summed, first->first), with(summed, second->first)});
    }
  }
  return cubes;
}

void Ic3::combine_bounds(Cube& cube, int level) {
  const auto is_blocked = [&](const Cube& wider) { return widen(cube, wider, level); };
  while (std::ranges::any_of(with_summed_bounds(cube, false), is_blocked)) {
  }
}

/// A frame bounds every counter, so within one a cube is blocked for a reason that does not last. This first tries
/// whether a sum of its bounds is inductive without any frame.
bool Ic3::block_by_sum(const Cube& cube) {
  const int beyond = frames_.top() + 2;
  for (const Cube& wider : with_summed_bounds(cube, true)) {
    Cube lemma;
    if (!sums_tried_.insert(wider).second || !widen(lemma, wider, beyond)) continue;
    generalise(lemma, beyond, false);
    add_lemma(lemma, frames_.top());
    return true;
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

}  // namespace orcheck
