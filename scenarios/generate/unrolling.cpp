#include "scenarios/generate/unrolling.hpp"

#include <utility>

#include "engine/assignment.hpp"
#include "solver/walk.hpp"

namespace orcheck::scenarios {
namespace {

constexpr std::int64_t work_for_small_values = 20'000;

/// The places of a path's values: its actions, the other inputs of each step, and what is free at its start.
std::vector<Int*> values_in(Path& path, const System& system) {
  std::vector<Int*> places;
  for (std::vector<Int>& step : path.steps) places.push_back(step.data());
  for (std::vector<Int>& step : path.steps) {
    for (Int& value : std::span(step).subspan(1)) places.push_back(&value);
  }
  for (std::size_t index = 0; index < system.state.size(); ++index) {
    if (!system.state[index].initial) places.push_back(&path.initial[index]);
  }
  return places;
}

}  // namespace

Unrolling::Unrolling(GoalCone& cone, std::vector<Term> selectors)
    : cone_(cone),
      system_(cone.slice.system),
      goals_(cone.goals),
      unroller_(system_, cone.cone, engine::Unroller::From::separate_initial_state, std::move(selectors)),
      evaluator_(system_.terms),
      spelt_(goals_.size()) {}

const std::vector<EventSource>& Unrolling::sources_at(int step) {
  const auto [entry, is_new] = sources_by_step_.try_emplace(step);
  for (std::size_t index = 0; is_new && index < cone_.sources.size(); ++index) {
    const Term taken = terms().is(system_.selector(), cone_.sources[index].action);
    if (unroller_.at(taken, step) == false_term) continue;
    EventSource& source = entry->second.emplace_back(cone_.sources[index]);
    source.taken = taken;
    source.map_terms([&](Term term) { return unroller_.at(term, step); });
  }
  return entry->second;
}

Term Unrolling::happens(const encode::Filter& filter, int step, bool rejected) {
  Term found = false_term;
  for (const EventSource& source : sources_at(step)) {
    const Term matched = encode::matches(terms(), filter, source.occurrence);
    if (matched != false_term)
      found = terms().or_of(found, terms().all({source.taken, rejected ? source.rejected : source.recorded, matched}));
  }
  return found;
}

Term Unrolling::spells(int number, int before) {
  const CoverageGoal& goal = goals_[number];
  Terms& terms = this->terms();
  std::vector<std::vector<Term>>& by_step = spelt_[number];
  if (by_step.empty()) by_step.emplace_back(goal.word.size() + 1, false_term).front() = true_term;
  // It can take any number of events to bring a total to its border.
  const bool is_total =
      goal.history.kind == encode::Query::Kind::count || goal.history.kind == encode::Query::Kind::sum;
  for (int earlier = static_cast<int>(by_step.size()) - 1; earlier < before; ++earlier) {
    std::vector<Term> spelt = by_step.back();
    const Term gain = happens(goal.history.pattern, earlier);
    const Term loss = happens(goal.history.since, earlier);
    const Term own = terms.or_of(gain, loss);
    Term advanced = false_term;
    for (std::size_t seen = 0; seen < spelt.size(); ++seen) {
      Term next = false_term;
      if (seen < goal.word.size() && spelt[seen] != false_term) {
        const Letter& letter = goal.word[seen];
        next = terms.and_of(happens(letter.filter, earlier, letter.role == Letter::Role::rejected),
                            unroller_.at(letter.condition, earlier));
        if (letter.role == Letter::Role::neither) next = terms.and_of(next, !own);
        if (letter.role == Letter::Role::not_for_it) next = terms.and_of(next, !gain);
        if (letter.age)
          next = terms.and_of(
              next,
              terms.within(terms.subtract(goal.history.now, unroller_.at(goal.history.now, earlier)), *letter.age));
      }
      const Term stays = terms.all({spelt[seen], !next, is_total ? !loss : seen == 0 ? !gain : !own});
      const Term former = std::exchange(spelt[seen], terms.or_of(advanced, stays));
      advanced = terms.and_of(former, next);
    }
    by_step.push_back(std::move(spelt));
  }
  return by_step[before].back();
}

Term Unrolling::turns(const CoverageGoal::Turn& turn, int before) {
  const auto [early, is_new] = one_step_early_.try_emplace(before, terms());
  for (std::size_t index = 0; is_new && index < system_.state.size(); ++index) {
    const Term variable = system_.state[index].term;
    early->second.bind(variable, unroller_.at(variable, before - 1));
  }
  return !terms().equal(early->second(turn.verdict), turn.verdict);
}

Term Unrolling::with_bounds(Term term, int before) {
  if (cone_.unbounded.empty()) return term;
  const auto [bounds, is_new] = bounds_.try_emplace(before, terms());
  for (std::size_t index = 0; is_new && index < cone_.unbounded.size(); ++index) {
    const Term variable = system_.state[cone_.unbounded[index]].term;
    bounds->second.bind(variable, unroller_.at(variable, before));
  }
  return bounds->second(term);
}

Term Unrolling::joins(int before) {
  std::vector<Term> parts;
  for (const int index : cone_.bounded) {
    const Term variable = system_.state[index].term;
    parts.push_back(terms().equal(variable, unroller_.at(variable, before)));
  }
  return terms().all(parts);
}

Term Unrolling::shows(int number, int before, bool deciding) {
  const CoverageGoal& goal = goals_[number];
  std::vector<Term> parts{cone_.last_step(number, deciding)};
  if (parts.front() == false_term || (before == 0 && !goal.is_about_one_step())) return false_term;
  if (goal.step_before != true_term) parts.push_back(unroller_.at(goal.step_before, before - 1));
  if (!goal.word.empty()) parts.push_back(spells(number, before));
  if (goal.turn) parts.push_back(happens({{goal.turn->event}}, before - 1));
  if (goal.turn && deciding) parts.push_back(turns(*goal.turn, before));
  return with_bounds(terms().all(parts), before);
}

bool Unrolling::is_shown(int goal, int before, bool deciding) {
  return holds(goals_[goal].condition) && (!deciding || holds(goals_[goal].decides)) &&
         (goals_[goal].is_about_one_step() || holds(shows(goal, before, deciding)));
}

std::vector<Term> Unrolling::choices(int before) {
  const System& system = system_;
  const auto at = [&](Term input, int step) { return step == before ? input : unroller_.at(input, step); };
  std::vector<Term> variables;
  for (int step = 0; step <= before; ++step) variables.push_back(at(system.selector(), step));
  for (int step = 0; step <= before; ++step) {
    for (const Term input : std::span(system.inputs).subspan(1)) variables.push_back(at(input, step));
  }
  for (const StateVariable& variable : system.state) {
    if (!variable.initial) variables.push_back(unroller_.at(variable.term, 0));
  }
  return variables;
}

Path Unrolling::path_in(Solver& solver, int before) {
  const System& system = system_;
  Path path{.steps = std::vector(before + 1, std::vector<Int>(system.inputs.size()))};
  for (const StateVariable& variable : system.state) path.initial.push_back(variable.initial.value_or(0));
  const std::vector<Term> variables = choices(before);
  const std::vector<Int*> places = values_in(path, system);
  for (std::size_t index = 0; index < places.size(); ++index) {
    for (const Term variable : variables_in(terms(), variables[index]))
      evaluator_.set(variable, solver.value(variable));
    *places[index] = evaluator_(variables[index]);
  }
  std::erase_if(path.steps,
                [&](const std::vector<Int>& step) { return step.front() >= std::ssize(system.transitions); });
  return path;
}

bool Unrolling::load(const Path& path, int before) {
  const System& system = system_;
  Path part{path.initial, {path.steps.begin(), path.steps.begin() + before + 1}};
  const std::vector<Term> variables = choices(before);
  const std::vector<Int*> places = values_in(part, system);
  for (std::size_t index = 0; index < places.size(); ++index) {
    if (!terms().is_constant(variables[index])) evaluator_.set(variables[index], *places[index]);
  }
  const bool is_run = std::ranges::all_of(steps(before), [this](Term step) { return holds(step); });
  std::vector<Int> state;
  for (const StateVariable& variable : system.state) state.push_back(evaluator_(unroller_.at(variable.term, before)));
  for (std::size_t index = 0; index < state.size(); ++index) evaluator_.set(system.state[index].term, state[index]);
  return is_run;
}

/// Once the actions are fixed, most of the unrolling folds away, so the many questions go to a small solver.
Path Unrolling::simplest(Path path, Term wanted, SolverChoice choice) {
  const int before = path.length() - 1;
  const std::vector<Term> variables = choices(before);
  const std::vector<Int*> places = values_in(path, system_);
  std::vector<Term> parts = steps(before);
  parts.push_back(wanted);
  Terms small;
  Substitution import(terms(), small);
  for (int step = 0; step <= before; ++step) {
    if (!terms().is_constant(variables[step])) import.bind(variables[step], small.number(*places[step]));
  }
  for (const int index : cone_.bounded) {
    const Term variable = system_.state[index].term;
    import.bind(variable, import(unroller_.at(variable, before)));
  }
  for (Term& part : parts) part = import(part);
  const Term all = small.all(parts);

  const std::vector<Term> read = variables_in(small, all);
  std::vector<Term> free;
  for (std::size_t index = before + 1; index < variables.size(); ++index) {
    if (std::ranges::binary_search(read, import(variables[index]))) free.push_back(import(variables[index]));
  }
  engine::Assignment values(small, free);
  for (std::size_t index = before + 1; index < variables.size(); ++index) {
    const Term variable = import(variables[index]);
    if (std::ranges::binary_search(read, variable)) values.set(variable, *places[index]);
  }
  const auto solver = make_solver(small, choice);
  solver->add(all);
  solver->allow(work_for_small_values);
  values.minimise(*solver, all);
  for (std::size_t index = before + 1; index < variables.size(); ++index)
    *places[index] = values(import(variables[index]));
  return path;
}

}  // namespace orcheck::scenarios
