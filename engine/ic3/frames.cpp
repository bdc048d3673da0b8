#include "engine/ic3/frames.hpp"
#include "support/errors.hpp"

namespace orcheck::engine {
namespace {

bool covers(const Frames::Lemma& lemma, const Cube& cube) {
  return lemma.cube().size() <= cube.size() &&
         std::ranges::any_of(*lemma.cubes, [&](const Cube& larger) { return std::ranges::includes(cube, larger); });
}

}  // namespace

bool Frames::holds(const Lemma& lemma, int level) const {
  return std::ranges::count(levels_[level].lemmas, lemma.cubes, &Lemma::cubes) > 0;
}

bool Frames::blocks(const Cube& cube, int level) const {
  return std::any_of(levels_.begin() + level, levels_.end(), [&](const Level& later) {
    return std::ranges::any_of(later.lemmas, [&](const Lemma& known) { return covers(known, cube); });
  });
}

void Frames::assert_at(const Lemma& lemma, Level& level) {
  Activation& activation = level.activation(lemma.symmetric);
  if (activation.literal == true_term) activation.literal = step_.system.terms.fresh_bool();
  activation.clauses += lemma.cubes->size();
  for (const Cube& cube : *lemma.cubes) step_.solver->add_clause_under(activation.literal, negated(cube));
}

void Frames::retire(Level& level) {
  for (const bool symmetric : {true, false}) {
    const Term literal = std::exchange(level.activation(symmetric), {}).literal;
    if (literal != true_term) step_.solver->retire(literal);
  }
}

void Frames::drop_subsumed_clauses(Level& level) {
  constexpr std::size_t harmless = 200;
  std::size_t live = 0;
  for (const Lemma& lemma : level.lemmas) live += lemma.cubes->size();
  if (level.symmetric.clauses + level.asymmetric.clauses <= 2 * live + harmless) return;
  retire(level);
  for (const Lemma& lemma : level.lemmas) assert_at(lemma, level);
}

void Frames::add(const Lemma& lemma, int level) {
  // Frame 0 is the initial states, and nothing else.
  ORCHECK_ASSERT(1 <= level && level <= top() && std::ranges::is_sorted(lemma.cube()));
  const auto is_subsumed = [&](const Lemma& known) {
    return (lemma.symmetric || !known.symmetric) && covers(lemma, known.cube());
  };
  for (int earlier = 1; earlier <= level; ++earlier) {
    if (std::erase_if(levels_[earlier].lemmas, is_subsumed) > 0) drop_subsumed_clauses(levels_[earlier]);
  }
  assert_at(lemma, levels_[level]);
  levels_[level].lemmas.push_back(lemma);
}

/// Its clauses stay where they are until the level is next rebuilt, which is sound: as a whole they are symmetric.
void Frames::separate(const Lemma& lemma, int level) {
  std::vector<Lemma>& lemmas = levels_[level].lemmas;
  std::erase_if(lemmas, [&](const Lemma& known) { return known.cubes == lemma.cubes; });
  for (const Cube& cube : *lemma.cubes) lemmas.push_back({std::make_shared<std::vector<Cube>>(1, cube), false});
}

std::vector<Term> Frames::assumptions(int level, bool symmetric) const {
  if (level == 0) return symmetric ? std::vector{step_.cone.initial} : std::vector<Term>();
  std::vector<Term> literals{symmetric ? true_term : step_.asymmetric};
  for (int later = top(); later >= level; --later)
    literals.push_back((symmetric ? levels_[later].symmetric : levels_[later].asymmetric).literal);
  std::erase(literals, true_term);
  return literals;
}

void Frames::learn_above(int level) {
  for (int later = 1; later <= top(); ++later) {
    retire(levels_[later]);
    if (later <= level) continue;
    for (const Lemma& lemma : levels_[later].lemmas) step_.add_lemmas(*lemma.cubes, lemma.symmetric);
  }
}

}  // namespace orcheck::engine
