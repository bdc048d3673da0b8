#include "engine/unroller.hpp"

#include "engine/solvers.hpp"

namespace orcheck {

Unroller::Unroller(System& system, const Cone& cone, From from, Pace& pace)
    : system_(system), cone_(cone), from_(from), pace_(pace) {
  frames_.push_back(from == From::initial_state ? at_start(system) : Substitution(system.terms));
}

void Unroller::add_frame() {
  Substitution frame(system_.terms);
  for (std::size_t index = 0; index < cone_.variables.size(); ++index) {
    if (index % 64 == 0) pace_.checkpoint();
    frame.bind(system_.state[cone_.variables[index]].term, frames_.back()(cone_.next[index]));
  }
  for (const int input : cone_.inputs)
    frame.bind(system_.inputs[input], system_.terms.fresh_like(system_.inputs[input]));
  frames_.push_back(std::move(frame));
}

Term Unroller::at(Term term, int steps) {
  while (std::ssize(frames_) <= steps) add_frame();
  return frames_[steps](term);
}

std::vector<Term> Unroller::run(int length) {
  std::vector<Term> conditions;
  if (from_ == From::initial_state) conditions.push_back(at(system_.initially, 0));
  for (int step = 0; step < length; ++step) conditions.push_back(at(cone_.possible, step));
  return conditions;
}

std::vector<Term> Unroller::reaching(const Target& target, int length) {
  const int before = length - (target.on_step ? 1 : 0);
  if (before < 0) return {never};
  std::vector<Term> conditions = run(before);
  conditions.push_back(at(target.condition, before));
  return conditions;
}

Path Unroller::path(Solver& solver, int length) {
  Path path{state_in(solver, system_, cone_)};
  for (std::size_t index = 0; index < system_.state.size(); ++index) {
    path.initial[index] = system_.state[index].initial.value_or(path.initial[index]);
  }
  for (int step = 0; step < length; ++step) {
    std::vector<Int>& inputs = path.steps.emplace_back();
    for (const Term input : system_.inputs) inputs.push_back(solver.value(at(input, step)));
  }
  return path;
}

}  // namespace orcheck
