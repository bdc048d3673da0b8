#include "verify/plan.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "engine/solvers.hpp"

namespace orcheck {
namespace {

std::string place(const Location& location) {
  return fmt::format("{}:{}", std::filesystem::path(location.file->path).filename().string(), location.line());
}

}  // namespace

Plan::Plan(const Model& model, const std::vector<const Goal*>& goals, const SearchOptions& options, Pace& pace)
    : model_(model),
      goals_(goals),
      options_(options),
      pace_(pace),
      monitored_(encoded(std::nullopt)),
      obstacles_(goals.size()) {
  require_initial_state();
  for (int question = 0; question < std::ssize(goals); ++question) {
    pace.checkpoint();
    if (monitored_.questions[question].liveness) {
      add_liveness(question);
    } else {
      add_safety(question);
    }
  }
}

Encoding Plan::encoded(std::optional<int> horizon) const {
  Encoding encoding = encode(model_, goals_, horizon, pace_);
  System& system = encoding.system;
  for (Sort& sort : system.sorts) sort.permutes_runs = sort.permutes_runs && options_.reductions.symmetry;
  if (!options_.reductions.cone) system.observed = terms_of(encoding.cells);
  return encoding;
}

void Plan::require_initial_state() {
  System& system = monitored_.system;
  if (system.initially == always) return;
  Substitution start = at_start(system);
  const auto solver = make_solver(system.terms, solver_for_runs(options_.backend, cone_of(system, {})), pace_);
  for (std::size_t index = 0; index < monitored_.initially.size(); ++index) {
    solver->add(start(monitored_.initially[index]));
    if (solver->solve({})) continue;
    throw InputError(model_.initially[index].location,
                     "the model has no initial state: this `initially` rules out the last one",
                     "every property would hold of a model that cannot start");
  }
}

Encoding& Plan::with_history() {
  if (!history_) history_ = encoded(options_.depth);
  return *history_;
}

/// Aims in one problem share their solvers, so those that need different ones go in different groups.
void Plan::add_aim(Problem problem, Source source, const Aim& aim, int group) {
  if (problem.system == nullptr)
    problem.system = source.lasso != nullptr ? &source.lasso->system : &source.encoding->system;
  std::size_t index = 0;
  while (index < problems_.size() && (problems_[index].system != problem.system || groups_[index] != group)) ++index;
  if (index == problems_.size()) {
    problems_.push_back(std::move(problem));
    sources_.push_back(source);
    groups_.push_back(group);
  }
  problems_[index].aims.push_back(aim);
}

/// Says whether the cone holds a guess.
bool Plan::note_obstacle(int question, const Cone& cone, const System& system) {
  for (const Guess& guess : monitored_.guesses) {
    const auto is_guessed = [&](int input) {
      return std::ranges::find(guess.inputs, system.inputs[input]) != guess.inputs.end();
    };
    if (std::ranges::none_of(cone.inputs, is_guessed)) continue;
    obstacles_[question] =
        fmt::format("It depends on {} ({}), which is checked on the bounded trace.", guess.what, place(guess.location));
    return true;
  }
  for (const Counter& counter : monitored_.counters) {
    if (!std::ranges::binary_search(cone.variables, counter.variable)) continue;
    obstacles_[question] =
        fmt::format("It depends on a total that has no finite monitor ({}), which is checked on the bounded trace.",
                    place(counter.location));
    break;
  }
  return false;
}

/// A path can be told as a run only if no guess decides which choices it reaches.
std::vector<Term> Plan::choice_conditions() const {
  std::vector<Term> conditions;
  for (const std::vector<Choice>& choices : monitored_.choices) {
    for (const Choice& choice : choices) conditions.push_back(choice.reached);
  }
  return conditions;
}

void Plan::add_safety(int question) {
  System& system = monitored_.system;
  const Target& target = monitored_.questions[question].target;
  bool guessed = false;
  bool finite = true;
  if (!monitored_.counters.empty() || !monitored_.guesses.empty()) {
    const Cone cone = cone_of(system, {&target.condition, 1});
    finite = cone.is_finite();
    guessed = note_obstacle(question, cone, system);
  }
  if (!guessed && !monitored_.guesses.empty() && target.condition != never) {
    guessed = note_obstacle(question, cone_of(system, choice_conditions()), system);
  }
  const int group = (guessed ? 2 : 0) + (finite ? 1 : 0);
  add_aim({.paths_count = !guessed, .depths_count = !guessed}, {&monitored_}, {question, target}, group);
  if (guessed)
    add_aim({.proofs_count = false}, {&with_history()}, {question, with_history().questions[question].target});
}

void Plan::add_liveness(int question) {
  const auto add_lasso = [&](const Encoding& encoding, bool compare_counters) -> Lasso& {
    return lassos_.emplace_back(lasso_of(encoding.system, *encoding.questions[question].liveness, compare_counters));
  };
  const Rounds& rounds = rounds_.emplace_back(rounds_of(monitored_.system, *monitored_.questions[question].liveness));
  for (const Target& target : rounds.targets) {
    add_aim({.system = &rounds.system, .paths_count = false, .depths_count = false}, {}, {question, target});
  }
  Lasso& loose = add_lasso(monitored_, false);
  std::vector<Term> conditions = choice_conditions();
  conditions.push_back(loose.target.condition);
  const bool guessed = note_obstacle(question, cone_of(loose.system, conditions), loose.system);
  const bool exact = !guessed && !loose.has_counters;
  add_aim({.paths_count = exact}, {&monitored_, &loose}, {question, loose.target});
  if (exact) return;
  const Encoding& encoding = guessed ? with_history() : monitored_;
  const Lasso& strict = add_lasso(encoding, true);
  add_aim({.proofs_count = false, .depths_count = false}, {&encoding, &strict}, {question, strict.target});
}

Run Plan::run_of(int question, const Finding& finding) const {
  const Source& source = sources_[finding.problem];
  Run run = decode(*source.encoding, source.encoding->questions[question], finding.path);
  if (source.lasso != nullptr) run.loop = loop_start(*source.lasso, finding.path);
  return run;
}

}  // namespace orcheck
