#include "scenarios/generate/runs.hpp"

#include <numeric>
#include <utility>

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

}  // namespace

Runs::Runs(encode::Encoding& encoding)
    : system_(encoding.system),
      coverage_data_(encoding.coverage_data),
      terms_(system_.terms),
      cone_(with_every_step(system_)),
      unroller_(system_, cone_, engine::Unroller::From::initial_state) {}

const std::vector<Runs::Candidate>& Runs::candidates(int step) {
  const auto [entry, is_new] = candidates_.try_emplace(step);
  if (!is_new) return entry->second;
  const auto then = [&](Term term) { return unroller_.at(term, step); };
  for (int action = 0; action < std::ssize(coverage_data_); ++action) {
    const encode::CoverageData& coverage = coverage_data_[action];
    if (coverage.taken == false_term || (coverage.recording.happens == false_term && coverage.accepted == true_term))
      continue;
    const Term taken = terms_.is(system_.selector(), action);
    Candidate candidate{then(terms_.and_of(taken, coverage.recording.happens)),
                        then(terms_.and_of(taken, !coverage.accepted)), coverage.recording.occurrence};
    for (encode::Symbolic& field : candidate.occurrence.fields) field = encode::mapped(field, then);
    entry->second.push_back(std::move(candidate));
  }
  return entry->second;
}

Term Runs::happens(const encode::Filter& filter, int step, bool rejected) {
  Term found = false_term;
  for (const Candidate& candidate : candidates(step)) {
    const Term matched = encode::matches(terms_, filter, candidate.occurrence);
    found = terms_.or_of(found, terms_.and_of(rejected ? candidate.rejected : candidate.recorded, matched));
  }
  return found;
}

Term Runs::spells(const CoverageGoal& goal, int step) {
  if (std::ssize(goal.word) > step) return false_term;
  const auto now = [&](Term term) { return unroller_.at(term, step); };
  const encode::Filter gains = encode::mapped(goal.history.pattern, now);
  const encode::Filter losses = encode::mapped(goal.history.since, now);
  std::vector<encode::Filter> letters;
  for (const Letter& letter : goal.word) letters.push_back(encode::mapped(letter.filter, now));

  // It can take any number of events to bring a total to its border.
  const bool is_total =
      goal.history.kind == encode::Query::Kind::count || goal.history.kind == encode::Query::Kind::sum;
  std::vector<Term> spelt(letters.size() + 1, false_term);  // By how many letters have been seen.
  spelt.front() = true_term;
  for (int earlier = 0; earlier < step; ++earlier) {
    const Term gain = happens(gains, earlier);
    const Term loss = happens(losses, earlier);
    const Term own = terms_.or_of(gain, loss);
    Term advanced = false_term;
    for (std::size_t seen = 0; seen < spelt.size(); ++seen) {
      Term next = false_term;
      if (seen < letters.size()) {
        const Letter::Role role = goal.word[seen].role;
        next = happens(letters[seen], earlier, role == Letter::Role::rejected);
        next = terms_.and_of(next, unroller_.at(goal.word[seen].condition, earlier));
        if (role == Letter::Role::neither) next = terms_.and_of(next, !own);
      }
      const Term stays = terms_.all({spelt[seen], !next, is_total ? !loss : seen == 0 ? !gain : !own});
      const Term before = std::exchange(spelt[seen], terms_.or_of(advanced, stays));
      advanced = terms_.and_of(before, next);
    }
  }
  return spelt.back();
}

Term Runs::turns(const CoverageGoal::Turn& turn, int step) {
  const auto [early, is_new] = one_step_early_.try_emplace(step, terms_);
  if (is_new) {
    for (const StateVariable& variable : system_.state)
      early->second.bind(variable.term, unroller_.at(variable.term, step - 1));
    for (const Term input : system_.inputs) early->second.bind(input, unroller_.at(input, step));
  }
  return !terms_.equal(early->second(turn.verdict), unroller_.at(turn.verdict, step));
}

Term Runs::shows(const CoverageGoal& goal, int step, bool deciding) {
  if (step == 0 && !goal.is_about_one_step()) return false_term;
  const Term last = unroller_.at(terms_.and_of(goal.condition, deciding ? goal.decides : true_term), step);
  if (last == false_term || goal.is_about_one_step()) return last;
  std::vector<Term> parts{last, unroller_.at(goal.step_before, step - 1)};
  if (!goal.word.empty()) parts.push_back(spells(goal, step));
  if (goal.turn) parts.push_back(happens({{goal.turn->event}}, step - 1));
  if (goal.turn && deciding) parts.push_back(turns(*goal.turn, step));
  return terms_.all(parts);
}

std::vector<Term> Runs::choices(int length) {
  std::vector<Term> variables;
  for (int step = 0; step < length; ++step) variables.push_back(unroller_.at(system_.selector(), step));
  for (int step = 0; step < length; ++step) {
    for (const Term input : std::span(system_.inputs).subspan(1)) variables.push_back(unroller_.at(input, step));
  }
  for (const StateVariable& variable : system_.state) {
    if (!variable.initial) variables.push_back(variable.term);
  }
  return variables;
}

engine::Assignment Runs::assignment_of(const Path& path) {
  engine::Assignment assignment(terms_, {});
  for (std::size_t index = 0; index < system_.state.size(); ++index)
    assignment.set(system_.state[index].term, path.initial[index]);
  for (int step = 0; step < path.length(); ++step) {
    for (std::size_t index = 0; index < system_.inputs.size(); ++index)
      assignment.set(unroller_.at(system_.inputs[index], step), path.steps[step][index]);
  }
  return assignment;
}

Path Runs::path_of(engine::Assignment& assignment, int length) {
  Path path;
  for (const StateVariable& variable : system_.state)
    path.initial.push_back(assignment(unroller_.at(variable.term, 0)));
  for (int step = 0; step < length; ++step) {
    std::vector<Int>& inputs = path.steps.emplace_back();
    for (const Term input : system_.inputs) inputs.push_back(assignment(unroller_.at(input, step)));
  }
  return path;
}

}  // namespace orcheck::scenarios
