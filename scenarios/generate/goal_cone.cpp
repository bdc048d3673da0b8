#include "scenarios/generate/goal_cone.hpp"

#include <numeric>

#include "solver/walk.hpp"
#include "support/picked.hpp"

namespace orcheck::scenarios {
namespace {

/// Unlike the cone of a goal, it keeps the steps that change nothing: a real safeguard may be changed by them.
Cone with_every_step(System& system) {
  Terms& terms = system.terms;
  Cone cone = whole_of(system);
  cone.inputs.resize(system.inputs.size());
  std::iota(cone.inputs.begin(), cone.inputs.end(), 0);
  std::vector<Term> ways;
  for (int index = 0; index < std::ssize(system.transitions); ++index)
    ways.push_back(terms.implies(terms.is(system.selector(), index), system.transitions[index].possible));
  cone.possible = terms.all(ways);
  return cone;
}

std::vector<EventSource> sources_for(const encode::Encoding& encoding, const CoverageGoals& goals) {
  std::set<int> events;
  for (const CoverageGoal& goal : goals) {
    std::ranges::copy(encode::events_of(goal.history), std::inserter(events, events.end()));
    for (const Letter& letter : goal.word) events.insert(letter.filter.front().event);
    if (goal.turn) events.insert(goal.turn->event);
  }
  std::vector<EventSource> sources;
  for (int action = 0; action < std::ssize(encoding.coverage_data); ++action) {
    const encode::CoverageData& data = encoding.coverage_data[action];
    const bool is_recorded = data.recording.happens != false_term || data.accepted != true_term;
    if (data.taken != false_term && is_recorded && events.contains(data.recording.occurrence.event))
      sources.push_back({action, data.taken, data.recording.happens, !data.accepted, data.recording.occurrence});
  }
  return sources;
}

}  // namespace

void EventSource::map_terms(const std::function<Term(Term)>& image) {
  for (Term* term : {&taken, &recorded, &rejected}) *term = image(*term);
  for (encode::Symbolic& field : occurrence.fields) field = encode::mapped(std::move(field), image);
}

GoalCone::GoalCone(const encode::Encoding& encoding, const Slicer& slicer, CoverageGoals whole_goals)
    : goals(std::move(whole_goals)), sources(sources_for(encoding, goals)) {
  const auto map_all = [&](const std::function<Term(Term)>& image) {
    for (CoverageGoal& goal : goals) goal.map_terms(image);
    for (EventSource& source : sources) source.map_terms(image);
  };
  std::vector<Term> conditions;
  map_all([&](Term term) { return conditions.emplace_back(term); });
  slice = slicer.slice(conditions);
  map_all([&, next = std::size_t{0}](Term) mutable { return slice.conditions[next++]; });
  for (const CoverageGoal& goal : goals) last_actions.insert(slice.transition_for(goal.action));

  System& system = slice.system;
  for (EventSource& source : sources) {
    source.action = slice.transition_for(source.action);
    system.transitions[source.action].possible = source.taken;
  }
  cone = with_every_step(system);
  Sweep read(system.terms);
  for (const Term condition : slice.conditions) read.from(condition);
  for (int index = 0; index < std::ssize(system.state); ++index) {
    const Term variable = system.state[index].term;
    if (read.reached(variable)) (system.terms.range(variable).is_finite() ? bounded : unbounded).push_back(index);
  }
}

Term GoalCone::last_step(int goal, bool deciding) {
  return slice.system.terms.and_of(goals[goal].condition, deciding ? goals[goal].decides : true_term);
}

bool GoalCone::is_bounded(Term term) const {
  const Terms& terms = slice.system.terms;
  return unbounded.empty() || std::ranges::all_of(variables_in(terms, term),
                                                  [&](Term variable) { return terms.range(variable).is_finite(); });
}

Path GoalCone::in_whole(const System& whole, std::vector<Int> start, Path path) const {
  if (is_of_states()) path.steps.pop_back();
  return slice.in_whole(whole, std::move(start), path);
}

std::pair<Path, std::vector<int>> GoalCone::from_whole(const Path& path) const {
  const System& system = slice.system;
  Path own{picked(path.initial, slice.variables)};
  std::vector<int> numbers;
  for (int step = 0; step < path.length(); ++step) {
    const int action = static_cast<int>(path.steps[step].front().small());
    if (!std::ranges::binary_search(slice.transitions, action)) continue;
    own.steps.emplace_back(picked(path.steps[step], slice.inputs)).front() = slice.transition_for(action);
    numbers.push_back(step);
  }
  if (!is_of_states()) return {own, numbers};
  own.steps.emplace_back(system.inputs.size());
  numbers.push_back(path.length());
  return {own, numbers};
}

}  // namespace orcheck::scenarios
