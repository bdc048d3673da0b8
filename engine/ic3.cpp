#include "engine/ic3.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "engine/solvers.hpp"

namespace orcheck {
namespace {

/// How far an unbounded quantity's bound is loosened in one go.
constexpr std::int64_t widest_loosening = 64;

Cube without(Cube cube, Term literal) {
  std::erase(cube, literal);
  return cube;
}

bool covers(const std::vector<Cube>& cubes, const Cube& cube) {
  return std::ranges::any_of(cubes, [&](const Cube& larger) { return std::ranges::includes(cube, larger); });
}

bool has(const Cube& cube, Term literal) { return std::ranges::binary_search(cube, literal); }

}  // namespace

Ic3::Ic3(StepSolver& step, Target target)
    : step_(step), terms_(step.system.terms), solver_(*step.solver), target_(target), frames_{{step.cone.initial}} {}

std::vector<Term> Ic3::frame(int level) const {
  if (level == 0) return {frames_[0].active};
  std::vector<Term> active;
  for (int later = top(); later >= level; --later) active.push_back(frames_[later].active);
  return active;
}

std::optional<Path> Ic3::run() {
  if (!step_.symmetric) give_up_symmetry();
  const auto can_hit = [this](Term frame) {
    return solver_.solve({frame, symmetric_ ? step_.symmetry.first_names() : always, target_.condition});
  };
  if (top() == 0 && (target_.condition == never || !can_hit(always))) return std::nullopt;
  while (true) {
    if (std::optional<Path> path = block_threats()) return path;
    threats_.clear();
    if (can_hit(frames_.back().active)) {
      const int threat = threat_in_model({&target_.condition, 1}, -1);
      queue_.emplace(top(), -threat);
      continue;
    }
    frames_.push_back({terms_.fresh_bool()});
    if (propagate()) return std::nullopt;
  }
}

int Ic3::threat_in_model(std::span<const Term> conditions, int successor) {
  std::vector<Int> inputs = inputs_in(solver_, step_.system);
  Cube cube = step_.projection.around(state_in(solver_, step_.system, step_.cone), inputs, conditions);
  threats_.push_back({std::move(cube), std::move(inputs), successor});
  return static_cast<int>(threats_.size()) - 1;
}

std::optional<Path> Ic3::block_threats() {
  while (!queue_.empty()) {
    const auto entry = *queue_.begin();
    const int threat = -entry.second;
    int level = entry.first;
    Cube cube = threats_[threat].cube;
    if (meets_start(cube)) return path_from(threat);
    if (level == 0) throw InternalFault("a solver gave a state as initial that is not");
    if (!is_blocked(cube, level)) {
      if (can_enter(cube, level)) {
        queue_.emplace(level - 1, -threat_in_model(entering(cube), threat));
        continue;
      }
      generalise(cube, level);
      while (level < top() && !can_enter(cube, level + 1)) ++level;
      block(cube, level);
    }
    queue_.erase(entry);
    // Trying it again one step later finds runs that are longer than the frames.
    if (level < top()) queue_.emplace(level + 1, -threat);
  }
  return std::nullopt;
}

Path Ic3::path_from(int threat) {
  std::vector<Term> conditions = threats_[threat].cube;
  conditions.push_back(step_.cone.initial);
  solver_.solve(conditions, {});
  Path path{state_in(solver_, step_.system, step_.cone)};
  for (; threat >= 0; threat = threats_[threat].successor) {
    if (threats_[threat].successor >= 0 || target_.on_step) path.steps.push_back(threats_[threat].inputs);
  }
  return path;
}

bool Ic3::meets_start(const Cube& cube) {
  std::vector<Term> open;
  for (const Term literal : cube) {
    const Term at_start = step_.start(literal);
    if (at_start == never) return false;
    if (at_start != always) open.push_back(literal);
  }
  if (open.empty()) return true;
  open.push_back(step_.cone.initial);
  return solver_.solve(open, {});
}

std::vector<Term> Ic3::entering(const Cube& cube) {
  std::vector<Term> conditions{step_.cone.possible};
  for (const Term literal : cube) conditions.push_back(step_.next(literal));
  return conditions;
}

/// Whether a step leads into the cube from outside it, within the frame before `level`. If not, the cube loses the
/// literals that played no part in that. It holds no initial state, before or after.
bool Ic3::can_enter(Cube& cube, int level) {
  std::vector<Term> assumptions = frame(level - 1);
  std::ranges::copy(entering(cube), std::back_inserter(assumptions));
  if (solver_.solve(assumptions, negated(cube))) return true;

  Cube core;
  std::ranges::copy_if(cube, std::back_inserter(core),
                       [&](Term literal) { return solver_.needed(step_.next(literal)); });
  if (core.size() < cube.size() && meets_start(core)) {
    const auto shield = std::ranges::find_if(cube, [&](Term literal) { return step_.start(literal) == never; });
    if (shield == cube.end()) return false;
    core.insert(std::ranges::upper_bound(core, *shield), *shield);
  }
  cube = std::move(core);
  return false;
}

bool Ic3::is_blocked(const Cube& cube, int level) const {
  return std::any_of(frames_.begin() + level, frames_.end(), [&](const Frame& frame) {
    return std::ranges::any_of(frame.blocked, [&](const Orbit& known) { return covers(known, cube); });
  });
}

void Ic3::generalise(Cube& cube, int level) {
  std::vector<Term> order = cube;
  std::ranges::stable_sort(order, {}, [this](Term literal) { return activity_[literal]; });
  for (const Term literal : order) {
    if (!has(cube, literal)) continue;
    Cube smaller = without(cube, literal);
    if (!meets_start(smaller) && !can_enter(smaller, level)) cube = std::move(smaller);
  }
  for (const Term literal : Cube(cube)) loosen(cube, literal, level);
  for (const Term literal : cube) activity_[literal] += 1;
}

/// Moves a bound outwards as far as the cube stays blocked.
void Ic3::loosen(Cube& cube, Term literal, int level) {
  const std::optional<Term> excess = step_.projection.excess(literal);
  if (!excess) return;
  Int good = 0;
  Int bad = terms_.range(*excess).hi.is_finite() ? terms_.range(*excess).hi : widest_loosening;
  while (good + 1 < bad && has(cube, literal)) {
    const Int slack = good == 0 ? 1 : (good + bad) / 2;
    const Term looser = terms_.at_most(*excess, terms_.number(slack));
    Cube wider = without(cube, literal);
    if (!has(wider, looser)) wider.insert(std::ranges::upper_bound(wider, looser), looser);
    if (meets_start(wider) || can_enter(wider, level)) {
      bad = slack;
    } else {
      cube = std::move(wider);
      literal = looser;
      good = slack;
    }
  }
}

void Ic3::block(const Cube& cube, int level) {
  std::optional<Orbit> orbit = symmetric_ ? step_.symmetry.orbit(cube) : std::nullopt;
  if (!orbit) {
    give_up_symmetry();
    orbit = {cube};
  }
  for (int earlier = 1; earlier <= level; ++earlier) {
    std::erase_if(frames_[earlier].blocked, [&](const Orbit& known) { return covers(*orbit, known.front()); });
  }
  for (const Cube& image : *orbit) {
    std::vector<Term> clause = negated(image);
    clause.push_back(!frames_[level].active);
    solver_.add_clause(clause);
  }
  frames_[level].blocked.push_back(std::move(*orbit));
}

void Ic3::give_up_symmetry() {
  if (!std::exchange(symmetric_, false)) return;
  for (Frame& frame : frames_) {
    for (const Orbit& orbit : std::exchange(frame.blocked, {})) {
      for (const Cube& cube : orbit) frame.blocked.push_back({cube});
    }
  }
}

/// Carries lemmas to later frames. If that empties a frame, the later ones are an inductive invariant.
bool Ic3::propagate() {
  const auto first_cubes = [this](int level) {
    std::vector<Cube> cubes;
    for (const Orbit& orbit : frames_[level].blocked) cubes.push_back(orbit.front());
    return cubes;
  };
  for (int level = 1; level < top(); ++level) {
    for (Cube cube : first_cubes(level)) {
      const auto is_this = [&](const Orbit& orbit) { return orbit.front() == cube; };
      if (std::ranges::any_of(frames_[level].blocked, is_this) && !can_enter(cube, level + 1)) block(cube, level + 1);
    }
    if (!frames_[level].blocked.empty()) continue;
    std::vector<Cube> invariant;
    for (int later = 1; later <= top(); ++later) {
      solver_.add(!frames_[later].active);
      if (later > level) std::ranges::copy(first_cubes(later), std::back_inserter(invariant));
    }
    step_.learn(invariant);
    return true;
  }
  return false;
}

}  // namespace orcheck
