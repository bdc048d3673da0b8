// IC3 (Bradley, 2011), as Eén, Mishchenko and Brayton, 2011, arrange it. Frame k holds of all states that k steps can
// reach. A state of the top frame that is in the target becomes a proof obligation. An obligation that is inductive
// relative to the frame before is generalised (generalisation.cpp) and blocked by a lemma. Otherwise its predecessor is
// lifted to a cube (lifting.cpp) and becomes the next obligation, until one holds an initial state and gives a path.
//
// Each lemma holds at first, and is kept by every step from the frame before. So when two frames agree they are an
// inductive invariant without the target, which certify/ checks again.

#include "engine/ic3/ic3.hpp"

#include <algorithm>

#include "engine/solvers.hpp"
#include "solver/player.hpp"
#include "support/errors.hpp"

namespace orcheck::engine {
namespace {

/// Sums are costly to try, and are for a search whose frames keep growing with a counter.
constexpr int frames_before_sums = 5;

}  // namespace

Ic3::Ic3(StepSolver& step) : step_(step), terms_(step.system.terms), solver_(*step.solver), frames_(step) {}

bool Ic3::solve_in(std::vector<Term> frame, const std::vector<Term>& asymmetric, std::span<const Term> conditions,
                   std::span<const Term> clause) {
  frame.insert(frame.end(), asymmetric.begin(), asymmetric.end());
  frame.insert(frame.end(), conditions.begin(), conditions.end());
  if (solver_.solve(frame, clause)) return true;
  proof_is_symmetric_ = std::ranges::none_of(asymmetric, [this](Term literal) { return solver_.needed(literal); });
  return false;
}

bool Ic3::can_hit(std::vector<Term> frame, const std::vector<Term>& asymmetric) {
  if (solve_in(frame, asymmetric, std::array{step_.symmetry.first_names(), target_.condition}, {})) return true;
  return !proof_is_symmetric_ && solve_in(std::move(frame), asymmetric, {&target_.condition, 1}, {});
}

EngineResult Ic3::search(std::span<const Target> targets, std::int64_t work, int limit) {
  // The frames hold whatever the target is, but the proof obligations lead to the old one.
  const Target target = any_of(terms_, targets);
  if (std::exchange(target_, target).condition != target.condition) queue_.clear();
  solver_.allow(work);

  if (lemmas_tried_ != step_.lemmas.size() + step_.assumed) {
    if (target_.condition == false_term || !can_hit({}, without({step_.asymmetric}, true_term))) {
      frames_.learn_above(frames_.top());
      return {.proof = step_.invariant()};
    }
    lemmas_tried_ = step_.lemmas.size() + step_.assumed;
  }
  while (clear_depth() < limit) {
    if (std::optional<Path> path = block_obligations(limit == no_limit)) {
      Player player(step_.system);
      const auto is_reached = [&](const Target& one) { return targets.size() == 1 || player.reaches(*path, one); };
      const auto reached = std::ranges::find_if(targets, is_reached);
      ORCHECK_ASSERT(reached != targets.end());
      return {{{static_cast<int>(reached - targets.begin()), std::move(*path)}}};
    }
    obligations_.clear();
    const int top = frames_.top();
    if (can_hit(frames_.assumptions(top, true), frames_.assumptions(top, false))) {
      Cube cube = lifted({&target_.condition, 1});
      if (top < frames_before_sums || !block_by_sum(cube)) enqueue(std::move(cube), -1, top);
      continue;
    }
    frames_.add_level();
    if (clear_depth() != limit && propagate()) return {.proof = step_.invariant()};
  }
  return {};
}

Cube Ic3::lifted(std::span<const Term> conditions) {
  return step_.lifting.around(state_in(solver_, step_.system, step_.cone), inputs_in(solver_, step_.system),
                              conditions);
}

/// The state in the solver's latest model, lifted to states that step into the cube as it does.
Cube Ic3::predecessor_of(const Cube& cube) {
  std::vector<Term> conditions{step_.system.transitions[solver_.value(step_.system.selector()).small()].possible};
  for (const Term literal : cube) conditions.push_back(step_.next(literal));
  return lifted(conditions);
}

void Ic3::enqueue(Cube cube, int successor, int level) {
  ORCHECK_ASSERT(0 <= level && level <= frames_.top() && std::ranges::is_sorted(cube));
  queue_.emplace(level, -static_cast<int>(obligations_.size()));
  obligations_.push_back({std::move(cube), successor});
}

std::optional<Path> Ic3::block_obligations(bool finds_longer) {
  while (!queue_.empty()) {
    const auto entry = *queue_.begin();
    const int obligation = -entry.second;
    int level = entry.first;
    Cube cube = obligations_[obligation].cube;
    if (meets_start(cube)) return path_from(obligation);
    if (level == 0) throw InternalFault("a solver gave a state as initial that is not");
    ORCHECK_ASSERT(obligations_[obligation].successor < obligation);
    if (!frames_.blocks(cube, level)) {
      if (!is_relatively_inductive(cube, level)) {
        enqueue(predecessor_of(cube), obligation, level - 1);
        continue;
      }
      level = block(std::move(cube), level, true);
    }
    queue_.erase(entry);
    // Trying it again one step later finds runs that are longer than the frames.
    if (finds_longer && level < frames_.top()) queue_.emplace(level + 1, -obligation);
  }
  return std::nullopt;
}

/// The inputs that lead on from a cube may differ from state to state, so each step is asked for.
Path Ic3::path_from(int obligation) {
  const System& system = step_.system;
  const auto require = [this](const std::vector<Term>& conditions) {
    solver_.allow(INT32_MAX);
    if (!solver_.solve(conditions, {})) throw InternalFault("a proof obligation does not lead to its successor");
  };
  require(with(obligations_[obligation].cube, step_.cone.initial));
  Path path{state_in(solver_, system, step_.cone)};
  Player player(system);
  player.start(path.initial);
  for (; obligation >= 0; obligation = obligations_[obligation].successor) {
    const int successor = obligations_[obligation].successor;
    if (successor < 0 && !target_.on_step) break;
    std::vector<Term> conditions;
    for (const int variable : step_.cone.variables)
      conditions.push_back(terms_.is(system.state[variable].term, player.state()[variable]));
    conditions.push_back(successor < 0 ? target_.condition : step_.cone.possible);
    for (const Term literal : successor < 0 ? Cube() : obligations_[successor].cube)
      conditions.push_back(step_.next(literal));
    require(conditions);
    player.offer(path.steps.emplace_back(inputs_in(solver_, system)));
    player.take();
  }
  return path;
}

bool Ic3::meets_start(const Cube& cube) {
  std::vector<Term> open{step_.cone.initial};
  for (const Term literal : cube) {
    const Term at_start = step_.start(literal);
    if (at_start == false_term) return false;
    if (at_start != true_term) open.push_back(literal);
  }
  return open.size() == 1 || solver_.solve(open, {});
}

/// Relative induction: whether no step leads into the cube from outside it, within the frame before `level`. If so,
/// the cube loses the literals that played no part in that. It holds no initial state, before or after.
bool Ic3::is_relatively_inductive(Cube& cube, int level) {
  // A core leans to the first assumptions, and generalisation would drop the most active literals last.
  std::vector<Term> order = cube;
  std::ranges::stable_sort(order, std::greater(), [this](Term literal) {
    return std::pair(step_.lifting.is_predicate(literal), activity_[literal]);
  });
  std::vector<Term> conditions{step_.possible_into(cube)};
  for (const Term literal : order) conditions.push_back(step_.next(literal));
  if (solve_in(frames_.assumptions(level - 1, true), frames_.assumptions(level - 1, false), conditions, negated(cube)))
    return false;

  Cube core;
  std::ranges::copy_if(cube, std::back_inserter(core),
                       [&](Term literal) { return solver_.needed(step_.next(literal)); });
  if (core.size() < cube.size() && meets_start(core)) {
    const auto shield = std::ranges::find_if(order, [&](Term literal) { return step_.start(literal) == false_term; });
    if (shield == order.end()) return true;
    core = with(std::move(core), *shield);
  }
  cube = std::move(core);
  return true;
}

/// Takes the wider cube in place of the other, if it is blocked too.
bool Ic3::widen(Cube& cube, Cube wider, int level) {
  if (meets_start(wider) || !is_relatively_inductive(wider, level)) return false;
  cube = std::move(wider);
  return true;
}

/// Of a cube that has just been found inductive. Gives the level of its lemma.
int Ic3::block(Cube cube, int level, bool blocks_ctgs) {
  generalise(cube, level, blocks_ctgs);
  while (level < frames_.top() && is_relatively_inductive(cube, level + 1)) ++level;
  add_lemma(cube, level);
  return level;
}

void Ic3::add_lemma(const Cube& cube, int level) {
  std::optional<std::vector<Cube>> orbit = proof_is_symmetric_ ? step_.symmetry.orbit(cube) : std::nullopt;
  step_.met_large_orbit = step_.met_large_orbit || (proof_is_symmetric_ && !orbit);
  frames_.add(
      {std::make_shared<std::vector<Cube>>(orbit ? std::move(*orbit) : std::vector<Cube>{cube}), orbit.has_value()},
      level);
}

/// Carries lemmas to later frames. If that empties a level, the later ones are an inductive invariant.
bool Ic3::propagate() {
  for (int level = 1; level < frames_.top(); ++level) {
    for (const Frames::Lemma& lemma : std::vector(frames_.lemmas_at(level))) {
      Cube cube = lemma.cube();
      if (!frames_.holds(lemma, level) || !is_relatively_inductive(cube, level + 1)) continue;
      if (cube == lemma.cube() && (proof_is_symmetric_ || !lemma.symmetric)) {
        frames_.add(lemma, level + 1);
        continue;
      }
      add_lemma(cube, level + 1);
      if (!frames_.holds(lemma, level)) continue;
      // Only the one image has gone on, so each of the others has to be asked about.
      frames_.separate(lemma, level);
    }
    if (!frames_.lemmas_at(level).empty()) continue;
    frames_.learn_above(level);
    return true;
  }
  return false;
}

}  // namespace orcheck::engine
