#include "engine/simulation.hpp"

#include <algorithm>
#include <bit>

namespace orcheck {
namespace {

/// A run in which nothing has changed for this many tries is taken to be stuck.
constexpr int patience = 400;

}  // namespace

Simulation::Simulation(const System& system, const Cone& cone, Pace& pace)
    : system_(system), cone_(cone), pace_(pace), player_(system, Player::Steps::many) {
  for (const Term input : system.inputs) inputs_.push_back(default_value(system.terms[input]));
}

Int Simulation::random_value(Term variable) {
  const Interval& range = system_.terms.range(variable);
  if (!range.is_finite()) return range.clamp(static_cast<std::int64_t>(below(8)));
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
  tries_left_ = 0;
  if (!player_.holds(system_.initially)) return false;
  // Every other run is twice as long, every fourth four times, and so on.
  tries_left_ = (100 + 20 * std::ssize(cone_.variables)) << std::countr_zero(++runs_);
  tries_in_vain_ = 0;
  return true;
}

void Simulation::wander(std::int64_t work, const std::function<bool(bool)>& look) {
  const std::int64_t end = player_.work() + work;
  bool wanted = true;
  for (std::int64_t tries = 0; wanted && player_.work() + tries / 4 < end; ++tries) {
    if (tries % 16 == 0) pace_.checkpoint();
    if (--tries_left_ < 0 || ++tries_in_vain_ > patience + std::ssize(cone_.variables)) {
      if (restart()) wanted = look(false);
      continue;
    }
    for (const int input : cone_.inputs) inputs_[input] = random_value(system_.inputs[input]);
    player_.offer(inputs_);
    wanted = look(true);
    const bool matters = std::ranges::binary_search(cone_.transitions, inputs_.front().small());
    if (!matters || !player_.possible() || !player_.take()) continue;
    tries_in_vain_ = 0;
    path_.steps.push_back(inputs_);
    wanted = look(false);
  }
}

void Simulation::run(std::int64_t work, std::vector<Target>& targets,
                     const std::function<void(int, const Path&)>& reached) {
  const auto is_wanted = [](const Target& target) { return target.condition != never; };
  if (std::ranges::none_of(targets, is_wanted)) return;
  wander(work, [&](bool on_step) {
    for (int index = 0; index < std::ssize(targets); ++index) {
      if (targets[index].on_step != on_step || !player_.holds(targets[index].condition)) continue;
      targets[index].condition = never;
      Path path = path_;
      if (on_step) path.steps.push_back(inputs_);
      reached(index, path);
    }
    return std::ranges::any_of(targets, is_wanted);
  });
}

void Simulation::sample(std::int64_t work, const std::function<void(const std::vector<Int>&)>& visit) {
  wander(work, [&](bool on_step) {
    if (!on_step) visit(player_.state());
    return true;
  });
}

}  // namespace orcheck
