#include "verify/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include "frontend/instance.hpp"
#include "model/sizes.hpp"
#include "support/errors.hpp"

#include "engine/solvers.hpp"
#include "support/picked.hpp"

namespace orcheck::verify {
namespace {

using encode::Encoding, encode::Question, encode::Subgoal, engine::Problem;

using engine::Fidelity;

constexpr const char* no_initial_state = "the model has no initial state: this `initially` rules out the last one";

Target target_of(const Question& question, const Subgoal& subgoal) {
  return {subgoal.condition, question.target.on_step, subgoal.action};
}

/// All the ways of one action to break the goal, or with -1 of every action.
Subgoal in_action(Terms& terms, const Question& question, int action) {
  if (action < 0) return {.condition = question.target.condition};
  std::vector<Term> ways;
  for (const Subgoal& subgoal : question.subgoals) {
    if (subgoal.action == action) ways.push_back(subgoal.condition);
  }
  return {.action = action, .condition = terms.any(ways)};
}

void set_targets(Problem& problem, const engine::KLiveness& rounds) {
  problem.system = &rounds.system;
  for (std::size_t index = 0; index < rounds.targets.size(); ++index)
    problem.properties[index].target = rounds.targets[index];
}

Problem k_liveness_problem(int question) {
  return {.properties = std::vector(engine::round_limits.size(), engine::Property{question}),
          .fidelity = Fidelity::over_approximation};
}

}  // namespace

void require_start(const Model& model, const engine::SearchOptions& options) {
  constexpr int largest = 4;
  if (model.initially.empty()) return;
  Model start = model;
  start.actions.clear();
  start.miter.reset();
  if (!is_open(model)) return void(Plan(start, {}, options));
  // The sizes count up like the digits of a number, since there may be too many to list.
  for (Sizes sizes = uniform_sizes(model, 1);;) {
    try {
      return void(Plan(frontend::instance_of(start, sizes), {}, options));
    } catch (NoInitialState& error) {
      auto digit = sizes.begin();
      for (; digit != sizes.end() && digit->second++ == largest; ++digit) digit->second = 1;
      if (digit != sizes.end()) continue;
      error.diagnostics.front().message =
          fmt::format("{}, with up to {} {}", no_initial_state, largest,
                      !has_strings(model)                  ? "ids of each open type"
                      : declared_open_types(model).empty() ? "strings of each kind"
                                                           : "ids of each open type and strings of each kind");
      throw;
    }
  }
}

Plan::Plan(const Model& model, const std::vector<const Goal*>& goals, const engine::SearchOptions& options,
           bool names_state)
    : model_(model),
      goals_(goals),
      options_(options),
      names_state_(names_state),
      monitored_(encoded(std::nullopt)),
      parts_(goals.size()) {
  ORCHECK_ASSERT(!is_open(model));
  require_initial_state();
  slicer_.emplace(monitored_.system);
  find_guesses();
  for (int question = 0; question < std::ssize(goals); ++question) {
    this_task::checkpoint();
    if (monitored_.questions[question].liveness) {
      add_liveness(question);
    } else {
      add_safety(question);
    }
  }
}

Encoding Plan::encoded(std::optional<int> horizon) const {
  const engine::Reductions& reductions = options_.reductions;
  Encoding encoding = encode::encode(
      model_, goals_,
      {horizon, reductions.freezing, reductions.ranks, reductions.automata, names_state_, options_.stops_time});
  System& system = encoding.system;
  for (Sort& sort : system.sorts) sort.permutes_runs = sort.permutes_runs && reductions.symmetry;
  if (!reductions.cone) system.observed = encode::terms_of(encoding.cells);
  return encoding;
}

void Plan::require_initial_state() {
  System& system = monitored_.system;
  if (system.initially == true_term) return;
  Substitution start = at_start(system);
  const auto solver = make_solver(system.terms, engine::solver_for_runs(options_.backend, cone_of(system, {})));
  for (std::size_t index = 0; index < monitored_.initially.size(); ++index) {
    solver->add(start(monitored_.initially[index]));
    if (solver->solve({})) continue;
    throw NoInitialState(model_.initially[index].location, no_initial_state + with_sizes_text(model_),
                         "every property would hold of a model that cannot start");
  }
}

void Plan::find_guesses() {
  std::vector<Term> inputs;
  for (const encode::Guess& guess : monitored_.guesses)
    inputs.insert(inputs.end(), guess.inputs.begin(), guess.inputs.end());
  is_guessed_ = slicer_->influenced_by(inputs);
  // A path can be told as a run only if no guess decides which choices it reaches.
  const auto is_guessed_choice = [this](const encode::Choice& choice) { return is_guessed(choice.reached); };
  const auto is_guessed_term = [this](Term term) { return is_guessed(term); };
  choices_are_guessed_ = std::ranges::any_of(monitored_.system.observed, is_guessed_term);
  for (const std::vector<encode::Choice>& choices : monitored_.choices)
    choices_are_guessed_ = choices_are_guessed_ || std::ranges::any_of(choices, is_guessed_choice);
}

Encoding& Plan::with_history() {
  if (!history_) history_ = encoded(options_.depth);
  return *history_;
}

void Plan::add_property(Problem problem, const Encoding& encoding, const engine::Property& property) {
  problem.system = &encoding.system;
  auto same = std::ranges::find_if(problems_, [&](const Problem& other) {
    return other.system == problem.system && other.fidelity == problem.fidelity;
  });
  if (same == problems_.end()) {
    same = problems_.insert(same, std::move(problem));
    sources_.push_back({&encoding.system, &encoding});
  }
  same->properties.push_back(property);
}

void Plan::add_safety(int number) {
  const Question& question = monitored_.questions[number];
  std::vector<Subgoal> subgoals = question.subgoals;
  if (!options_.reductions.splitting || subgoals.empty()) subgoals = {{.condition = question.target.condition}};
  std::vector<Subgoal>& parts = parts_[number];
  for (auto first = subgoals.begin(); first != subgoals.end();) {
    const int action = first->action;
    const auto last = std::find_if(first, subgoals.end(), [&](const Subgoal& other) { return other.action != action; });
    if (std::ranges::any_of(first, last, [this](const Subgoal& subgoal) { return needs_history(subgoal.condition); })) {
      // The two encodings have the same actions, but may fold their clauses differently.
      const int part = static_cast<int>(parts.size());
      parts.push_back(in_action(monitored_.system.terms, question, action));
      add_property({.fidelity = Fidelity::over_approximation}, monitored_,
                   {number, target_of(question, parts.back()), part});
      Encoding& history = with_history();
      const Subgoal bounded = in_action(history.system.terms, history.questions[number], action);
      add_property({.fidelity = Fidelity::bounded}, history, {number, target_of(question, bounded), part});
    } else {
      for (const Subgoal& subgoal : std::span(first, last)) {
        add_property({}, monitored_, {number, target_of(question, subgoal), static_cast<int>(parts.size())});
        parts.push_back(subgoal);
      }
    }
    first = last;
  }
}

/// Rounds on the cone of the property alone. Steps outside it may come at any time, and only the fairness of steps
/// inside it is assumed, so there are only more runs.
void Plan::add_local_k_liveness(int question) {
  const Liveness& liveness = *monitored_.questions[question].liveness;
  std::vector<Term> conditions{liveness.trigger, liveness.response};
  const std::vector<int> writers = slicer_->writers(slicer_->cone(conditions));
  if (2 * writers.size() > monitored_.system.transitions.size()) return;
  for (const Fairness& demand : liveness.fairness) {
    if (std::ranges::includes(writers, demand.transitions))
      conditions.insert(conditions.end(), {demand.enabled, demand.taken});
  }
  Slice slice = slicer_->slice(conditions, true);
  Liveness local{slice.conditions[0], slice.conditions[1]};
  for (std::size_t index = 2; index < conditions.size(); index += 2)
    local.fairness.push_back({slice.conditions[index], slice.conditions[index + 1]});
  set_targets(problems_.emplace_back(k_liveness_problem(question)),
              k_liveness_.emplace_back(engine::k_liveness_of(std::move(slice.system), local)));
  sources_.push_back({.system = &k_liveness_.back().system, .slice = slice.variables});
}

void Plan::add_liveness_to_safety(int question, Problem problem, const Encoding& encoding, bool compare_counters) {
  engine::LivenessToSafety& lasso = lassos_.emplace_back();
  problem.properties = {{question}};
  problem.complete = [&lasso, &encoding, question, compare_counters](Problem& own) {
    lasso = engine::liveness_to_safety(encoding.system, *encoding.questions[question].liveness, compare_counters);
    own.system = &lasso.system;
    own.properties.front().target = lasso.target;
  };
  problems_.push_back(std::move(problem));
  sources_.push_back({&lasso.system, &encoding, &lasso});
}

void Plan::add_liveness(int question) {
  const Liveness& liveness = *monitored_.questions[question].liveness;
  const std::vector<Term> read = engine::read_by_lasso(monitored_.system, liveness);
  parts_[question].push_back({.condition = liveness.trigger});
  if (options_.reductions.cone) add_local_k_liveness(question);

  const bool guessed = std::ranges::any_of(read, [this](Term term) { return needs_history(term); });
  const bool exact = !guessed && std::ranges::all_of(read, [this](Term term) { return slicer_->is_finite(term); });
  add_liveness_to_safety(question, {.fidelity = exact ? Fidelity::exact : Fidelity::over_approximate_loops}, monitored_,
                         false);
  if (!exact)
    add_liveness_to_safety(question, {.fidelity = Fidelity::under_approximation}, guessed ? with_history() : monitored_,
                           true);

  engine::KLiveness& rounds = k_liveness_.emplace_back();
  problems_.emplace_back(k_liveness_problem(question)).complete = [&rounds, &liveness, this](Problem& own) {
    set_targets(own, rounds = engine::k_liveness_of(monitored_.system, liveness));
  };
  sources_.push_back({&rounds.system});
}

std::vector<encode::Wording> Plan::vocabulary_of(int problem) const {
  const std::optional<std::vector<int>>& slice = sources_[problem].slice;
  return slice ? picked(monitored_.vocabulary, *slice) : monitored_.vocabulary;
}

Run Plan::run_of(int question, const engine::SearchResult& found) const {
  const Source& source = sources_[found.problem];
  Run run = encode::decode(*source.encoding, source.encoding->questions[question], found.path);
  if (source.lasso != nullptr) run.loop = engine::loop_start(*source.lasso, found.path);
  return run;
}

}  // namespace orcheck::verify
