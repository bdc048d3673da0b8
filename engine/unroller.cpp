#include "engine/unroller.hpp"

#include "engine/solvers.hpp"
#include "support/errors.hpp"

namespace orcheck::engine {

Unroller::Unroller(System& system, const Cone& cone, From from, std::vector<Term> selectors)
    : system_(system), cone_(cone), from_(from), selectors_(std::move(selectors)), named_(system.sorts.size()) {
  frames_.push_back(from == From::any_state ? Substitution(system.terms) : at_start(system));
  for (const StateVariable& variable : system.state) {
    if (from == From::separate_initial_state && !variable.initial)
      frames_.back().bind(variable.term, system.terms.fresh_like(variable.term));
  }
  add_inputs();
}

void Unroller::add_frame() {
  Substitution frame(system_.terms);
  for (std::size_t index = 0; index < cone_.variables.size(); ++index) {
    if (index % 64 == 0) this_task::checkpoint();
    frame.bind(system_.state[cone_.variables[index]].term, frames_.back()(cone_.next[index]));
  }
  frames_.push_back(std::move(frame));
  add_inputs();
}

/// Any run can be renamed so that its arguments bring in the names in order. A short run then has only the first few,
/// and all that is about the others folds away.
void Unroller::add_inputs() {
  Terms& terms = system_.terms;
  std::vector<Term> in_order;
  for (const int input : cone_.inputs) {
    const Term general = system_.inputs[input];
    if (input == 0 && frames_.size() <= selectors_.size()) {
      frames_.back().bind(general, selectors_[frames_.size() - 1]);
      continue;
    }
    const auto sort = std::ranges::find_if(system_.sorts, [&](const Sort& candidate) {
      return candidate.permutes_runs && std::ranges::find(candidate.arguments, input) != candidate.arguments.end();
    });
    if (sort == system_.sorts.end() || from_ == From::any_state) {
      const bool is_own = frames_.size() == 1 && from_ != From::separate_initial_state;
      frames_.back().bind(general, is_own ? general : terms.fresh_like(general));
      continue;
    }
    std::vector<Term>& earlier = named_[sort - system_.sorts.begin()];
    const Term argument = terms.fresh_int(meet(terms.range(general), {-1, std::ssize(earlier)}));
    for (Int name = 1; name <= terms.range(argument).hi; name += 1) {
      std::vector<Term> ways{!terms.is(argument, name)};
      for (const Term before : earlier) ways.push_back(terms.is(before, name - 1));
      in_order.push_back(terms.any(ways));
    }
    earlier.push_back(argument);
    frames_.back().bind(general, argument);
  }
  in_order_.push_back(terms.all(in_order));
}

Term Unroller::at(Term term, int steps) {
  ORCHECK_ASSERT(steps >= 0);
  while (std::ssize(frames_) <= steps) add_frame();
  return frames_[steps](term);
}

std::vector<Term> Unroller::run(int length) {
  std::vector<Term> conditions;
  if (from_ != From::any_state) conditions.push_back(at(system_.initially, 0));
  for (int step = 0; step < length; ++step) {
    conditions.push_back(at(cone_.possible, step));
    conditions.push_back(in_order_[step]);
  }
  return conditions;
}

std::vector<Term> Unroller::reaching(const Target& target, int length) {
  const int before = length - (target.on_step ? 1 : 0);
  if (before < 0) return {false_term};
  ORCHECK_ASSERT(from_ == From::initial_state);
  std::vector<Term> conditions = run(before);
  conditions.push_back(at(target.condition, before));
  conditions.push_back(in_order_[before]);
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

}  // namespace orcheck::engine
