// Seeded random runs, of lengths that double now and then, as restarts do in Luby, Sinclair and Zuckerman, 1993. Each
// is a real run of the system, so nothing needs to be proved of it, and meeting no target says nothing.

#include "engine/simulation.hpp"
#include "engine/solvers.hpp"

#include <algorithm>
#include <bit>

namespace orcheck::engine {
namespace {

/// A run in which nothing has changed for this many tries is taken to be stuck.
constexpr int most_tries_in_vain = 400;
constexpr std::size_t most_solved_starts = 8;
constexpr std::int64_t for_a_start = 20'000;
constexpr int runs_for_favourite = 6;
constexpr int tries_for_favourite = 32;
constexpr std::size_t many_transitions = 8;
constexpr int most_repeats = 1 << 12;
constexpr std::int64_t few_values = 16;

}  // namespace

Simulation::Simulation(System& system, const Cone& cone, Player::Steps steps, Backend backend)
    : system_(system), cone_(cone), player_(system, steps), backend_(backend) {
  for (const Term input : system.inputs) inputs_.push_back(default_value(system.terms[input]));
  for (Term term; cone.starts_or_reads_unbounded && term.node() < system.terms.size(); term.code += 2) {
    const Node& node = system.terms[term];
    const Int size = std::max(node.value, -node.value);
    if (size > few_values &&
        (node.op == Node::Op::constant || node.op == Node::Op::sum || node.op == Node::Op::quotient))
      constants_.push_back(size);
  }
}

Int Simulation::random_value(Term variable) {
  const Interval& range = system_.terms.range(variable);
  if (!range.is_finite()) {
    const Int small = static_cast<std::int64_t>(below(5)) - 2;
    return range.clamp(small + (constants_.empty() || below(2) == 0
                                    ? 2
                                    : constants_[below(constants_.size())] / static_cast<std::int64_t>(1 + below(2))));
  }
  const Int size = range.size();
  const Int uniform = range.lo + Int(static_cast<std::int64_t>(random_() >> 3U)) % size;
  if (size <= 1024) return uniform;
  // Guards on a wide integer mostly ask for an end of its range, or for a value that the state holds.
  const std::vector<Int>& state = player_.state();
  switch (below(6)) {
    case 0: return range.lo + static_cast<std::int64_t>(below(3));
    case 1: return range.hi - static_cast<std::int64_t>(below(3));
    case 2: return state.empty() ? uniform : range.clamp(state[below(state.size())]);
    default: return uniform;
  }
}

bool Simulation::restart() {
  path_ = {};
  for (const StateVariable& variable : system_.state) {
    path_.initial.push_back(variable.initial ? *variable.initial : random_value(variable.term));
  }
  player_.start(path_.initial);
  tries_left_ = repeats_left_ = 0;
  if (!player_.holds(system_.initially) && !repair_start()) return false;
  // Every other run is twice as long, every fourth four times, and so on.
  tries_left_ = (100 + 20 * std::ssize(cone_.variables)) << std::countr_zero(++runs_);
  tries_in_vain_ = 0;
  while (!favourites_.empty() && targets_left_[favourites_.back()] == 0) favourites_.pop_back();
  favourite_ = favourites_.empty() ? -1 : favourites_.back();
  if (favourite_ >= 0) {
    favourites_.pop_back();
    tries_left_ = tries_for_favourite;
    --runs_;
  }
  return true;
}

/// Keeps as many of the random values as `initially` readily allows.
bool Simulation::repair_start() {
  Terms& terms = system_.terms;
  if (solved_starts_.size() < std::min<std::size_t>(most_solved_starts, 1 + runs_ / 4)) {
    if (!solver_)
      solver_ = make_solver(
          terms, cone_.starts_or_reads_unbounded ? word_level_solver(backend_, cone_) : SolverChoice{Backend::builtin});
    std::vector<Term> wishes{at_start(system_)(system_.initially)};
    for (const int index : cone_.variables) {
      if (!system_.state[index].initial) wishes.push_back(terms.is(system_.state[index].term, path_.initial[index]));
    }
    solver_->allow(for_a_start);
    try {
      while (!solver_->solve(wishes, {})) {
        const auto kept =
            std::remove_if(wishes.begin() + 1, wishes.end(), [&](Term wish) { return solver_->needed(wish); });
        if (kept == wishes.end()) return false;
        wishes.erase(kept, wishes.end());
      }
    } catch (const OutOfWork&) {
      ++runs_;
      return false;
    } catch (const Undecidable&) {
      ++runs_;
      return false;
    }
    for (const int index : cone_.variables) {
      if (!system_.state[index].initial) path_.initial[index] = solver_->value(system_.state[index].term);
    }
    solved_starts_.push_back(path_.initial);
  } else {
    path_.initial = solved_starts_[below(solved_starts_.size())];
  }
  player_.start(path_.initial);
  return true;
}

void Simulation::choose_inputs() {
  if (repeats_left_ > 0) {
    --repeats_left_;
    ++tries_left_;
    return;
  }
  for (const int input : cone_.inputs) inputs_[input] = random_value(system_.inputs[input]);
  if (favourite_ >= 0 && below(2) == 0) inputs_.front() = favourite_;
}

/// Chance alone never takes one step hundreds of times in a row, which is how a counter comes to its limit.
void Simulation::plan_repeat() {
  const bool counts = std::ranges::any_of(player_.changes(), [this](const auto& change) {
    const Int difference = player_.state()[change.first] - change.second;
    const StateVariable& variable = system_.state[change.first];
    return variable.ordered && system_.terms.range(variable.term).size() > few_values &&
           Interval{-1, 1}.contains(difference);
  });
  if (!counts) {
    repeats_left_ = 0;
  } else if (repeats_left_ == 0 && below(8) == 0) {
    repeats_left_ = static_cast<int>(below(most_repeats >> below(6)));
  }
}

void Simulation::wander(std::int64_t work, const std::function<bool(bool)>& look) {
  const auto spent = [this] { return player_.work() + (solver_ ? solver_->work() : 0); };
  const std::int64_t end = spent() + work;
  bool wanted = true;
  for (std::int64_t tries = 0; wanted && spent() + tries / 4 < end; ++tries) {
    if (tries % 16 == 0) this_task::checkpoint();
    if (--tries_left_ < 0 || ++tries_in_vain_ > most_tries_in_vain + std::ssize(cone_.variables)) {
      if (restart()) wanted = look(false);
      continue;
    }
    choose_inputs();
    player_.offer(inputs_);
    wanted = look(true);
    const bool matters = std::ranges::binary_search(cone_.transitions, inputs_.front().small());
    if (!matters || !player_.possible() || !player_.take()) {
      repeats_left_ = 0;
      continue;
    }
    plan_repeat();
    tries_in_vain_ = 0;
    path_.steps.push_back(inputs_);
    wanted = look(false);
  }
}

EngineResult Simulation::search(std::span<const Target> targets, std::int64_t work, int /*limit*/) {
  EngineResult result;
  // Those about the state, those about any step, and those about each transition.
  constexpr int of_state = -2;
  std::map<int, std::vector<int>> wanted;
  int left = 0;
  targets_left_.clear();
  for (int index = 0; index < std::ssize(targets); ++index) {
    if (targets[index].condition == false_term) continue;
    wanted[targets[index].on_step ? targets[index].transition : of_state].push_back(index);
    ++left;
    ++targets_left_[targets[index].transition];
  }
  const auto look_at = [&](int group) {
    std::erase_if(wanted[group], [&](int index) {
      if (!player_.holds(targets[index].condition)) return false;
      --left;
      --targets_left_[group];
      Path& path = result.counterexamples.emplace_back(Counterexample{index, path_}).path;
      if (group != of_state) path.steps.push_back(inputs_);
      return true;
    });
  };
  if (left == 0) return result;
  // Among many transitions, chance seldom takes the same one twice before it is too late.
  if (favourites_.empty() && cone_.transitions.size() > many_transitions) {
    for (int run = 0; run < runs_for_favourite; ++run) {
      for (const auto& group : wanted) {
        if (group.first >= 0) favourites_.push_back(group.first);
      }
    }
    if (!favourites_.empty()) tries_left_ = 0;
  }
  wander(work, [&](bool on_step) {
    look_at(on_step ? -1 : of_state);
    if (on_step) look_at(static_cast<int>(inputs_.front().small()));
    return left > 0;
  });
  return result;
}

void Simulation::sample(std::int64_t work, const std::function<void(const Player&)>& visit) {
  if (cone_.transitions.size() > many_transitions) {
    favourites_ = cone_.transitions;
    for (const int transition : favourites_) targets_left_[transition] = 1;
  }
  wander(work, [&](bool on_step) {
    if (!on_step) visit(player_);
    return true;
  });
}

}  // namespace orcheck::engine
