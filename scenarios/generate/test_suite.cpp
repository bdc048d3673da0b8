#include "scenarios/generate/test_suite.hpp"

#include <fmt/format.h>

#include <future>
#include <numeric>

#include "encode/monitors/saturation.hpp"
#include "engine/portfolio/search.hpp"
#include "engine/solvers.hpp"
#include "support/letters.hpp"
#include "support/words.hpp"

namespace orcheck::scenarios {
namespace {

using Sighting = TestGenerator::Sighting;

bool compares_integers(const Model& model, const Expr& expr) {
  bool found = (expr.op == Expr::Op::compare && expr.args[0].type.kind == Type::Kind::integer) ||
               (expr.op == Expr::Op::call && compares_integers(model, model.definitions[expr.index].body));
  for_each_child(expr, [&](const Expr& child) { found = found || compares_integers(model, child); });
  return found;
}

/// Nothing if it needs a guess, or is too large.
std::optional<encode::Encoding> exact_encoding(const Model& model, const std::vector<const Goal*>& properties) {
  try {
    encode::Encoding encoding = encode::encode_for_coverage(model, properties, std::nullopt);
    if (encoding.guesses.empty()) return encoding;
  } catch (const InputError&) {
    if (properties.empty()) throw;
  }
  return std::nullopt;
}

/// Some initial state, for the variables outside a cone.
std::vector<Int> any_start(System& system, Backend backend) {
  const Cone cone = cone_of(system, {});
  const auto solver = make_solver(system.terms, engine::solver_for_states(backend, cone));
  solver->add(cone.initial);
  if (!solver->solve({})) throw InputError({}, "the model has no initial state");
  return engine::state_in(*solver, system, cone);
}

}  // namespace

TestSuite::TestSuite(const Model& model, const engine::SearchOptions& options, Cancellation& cancellation,
                     const std::set<std::string>& settled)
    : model_(model), options_(options), cancellation_(cancellation) {
  for (const Goal& goal : model.goals) {
    if (compares_integers(model, goal.condition) || compares_integers(model, goal.response))
      properties_.push_back(&goal);
  }
  std::optional<encode::Encoding> exact = exact_encoding(model, properties_);
  // The borders of a property are not worth a kept trace, which would slow down all else.
  if (!exact && !properties_.empty()) {
    const bool is_exact_without = exact_encoding(model, {}).has_value();
    std::erase_if(properties_, [&](const Goal* goal) { return !is_exact_without || !exact_encoding(model, {goal}); });
    exact = exact_encoding(model, properties_);
  }
  keeps_trace_ = !exact;
  if (keeps_trace_) options_.depth = std::min(options_.depth, longest_kept_trace);
  encoding_ = exact ? std::move(*exact) : encode::encode_for_coverage(model, properties_, options_.depth);
  // Some coverage goals are about the last id.
  for (Sort& sort : encoding_.system.sorts) sort.permutes_runs = false;

  groups_ = coverage_goals_of(model, properties_, encoding_);
  for (CoverageGoals& goals : groups_)
    std::erase_if(goals, [&](const CoverageGoal& goal) { return settled.contains(goal.what); });
  std::erase_if(groups_, [](const CoverageGoals& goals) { return goals.empty(); });
  generators_.resize(groups_.size());
  for (const CoverageGoals& goals : groups_) {
    for (const CoverageGoal& goal : goals) {
      const auto [entry, is_new] = numbers_.try_emplace(goal.what, topics_.size());
      if (is_new) topics_.emplace_back();
      topics_[entry->second].ways.push_back(&goal);
    }
  }
}

/// The largest groups come first, so that no thread is left with one of them at the end.
void TestSuite::for_each_group(const std::function<void(std::size_t)>& work) {
  std::vector<std::size_t> order(groups_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t group) { return groups_[group].size(); });
  std::atomic<std::size_t> next = 0;
  const auto worker = [&, stop = this_task::stop()] {
    const Task task(stop, &cancellation_.scheduler());
    cancellation_.attempt([&] {
      for (std::size_t place = next++; place < order.size(); place = next++) work(order[place]);
    });
  };
  const auto run_all = [&] {
    std::vector<std::future<void>> threads;
    while (std::ssize(threads) < std::min<std::ptrdiff_t>(options_.jobs, std::ssize(order)))
      threads.push_back(std::async(std::launch::async, worker));
    for (std::future<void>& thread : threads) thread.get();
  };
  cancellation_.attempt([&] { this_task::idle(run_all); });
}

int TestSuite::topic_of(std::size_t group, int own) const {
  return numbers_.at(groups_[group][generators_[group]->topics()[own].ways.front()].what);
}

void TestSuite::look_nearby() {
  const std::vector<Int> start = any_start(encoding_.system, options_.backend);
  const Slicer slicer(encoding_.system);
  for_each_group([&](std::size_t group) {
    generators_[group] = std::make_unique<TestGenerator>(encoding_, slicer, groups_[group], options_.backend);
    generators_[group]->search(options_.depth, keeps_trace_);
  });
  std::vector<bool> is_met(topics_.size());
  for (std::size_t group = 0; group < groups_.size(); ++group) {
    if (!generators_[group]) continue;
    const TestGenerator& generator = *generators_[group];
    for (int own = 0; own < std::ssize(generator.topics()); ++own) {
      const TestGenerator::Topic& part = generator.topics()[own];
      const int number = topic_of(group, own);
      Topic& topic = topics_[number];
      topic.is_impossible = part.cannot_decide && (topic.is_impossible || !is_met[number]);
      topic.clear_depth = is_met[number] ? std::min(topic.clear_depth, part.clear_depth) : part.clear_depth;
      is_met[number] = true;
    }
    for (const TestGenerator::Visit& visit : generator.visits()) {
      tests_.push_back({generator.cone().in_whole(encoding_.system, start, visit.path), topic_of(group, visit.topic),
                        generator.topics()[visit.topic].is_shown_deciding});
    }
  }
  add_sightings(0);
}

/// Once time is up, a run is known to show only what it was looked for to show.
void TestSuite::add_sightings(std::size_t first_test) {
  const std::span<Test> tests = std::span(tests_).subspan(first_test);
  std::vector<std::vector<std::size_t>> by_action(encoding_.system.transitions.size());
  for (std::size_t test = 0; test < tests.size(); ++test) {
    for (const std::vector<Int>& step : tests[test].path.steps) by_action[step.front().small()].push_back(test);
  }
  std::vector<std::map<std::size_t, std::vector<Sighting>>> found(groups_.size());
  for_each_group([&](std::size_t group) {
    std::set<int> actions;
    for (const CoverageGoal& goal : groups_[group]) actions.insert(goal.action);
    std::set<std::size_t> concerned;
    for (const int action : actions) {
      if (action >= 0) concerned.insert(by_action[action].begin(), by_action[action].end());
      for (std::size_t test = 0; action < 0 && test < tests.size(); ++test) concerned.insert(test);
    }
    for (const std::size_t test : concerned) {
      if (generators_[group]) found[group][test] = generators_[group]->sightings_in(tests[test].path);
    }
  });
  for (Test& test : tests) test.sightings = {{test.topic, test.path.length(), test.is_deciding}};
  for (std::size_t group = 0; group < groups_.size(); ++group) {
    for (const auto& [test, sightings] : found[group]) {
      for (const Sighting& own : sightings)
        tests[test].sightings.push_back({topic_of(group, own.topic), own.length, own.is_deciding});
    }
  }
  for (const Test& test : tests) {
    for (const Sighting& sighting : test.sightings) topics_[sighting.topic].is_shown_deciding |= sighting.is_deciding;
  }
}

void TestSuite::look_far() {
  using Status = engine::SearchResult::Status;
  if (keeps_trace_) return;
  System system = encoding_.system;
  std::vector<int> left;
  engine::Problem problem{.system = &system};
  for (int number = 0; number < std::ssize(topics_); ++number) {
    const Topic& topic = topics_[number];
    if (topic.is_shown_deciding || topic.is_impossible || topic.ways.front()->need == CoverageGoal::Need::extra)
      continue;
    if (!std::ranges::all_of(topic.ways, &CoverageGoal::is_about_one_step)) continue;
    std::vector<Term> ways;
    for (const CoverageGoal* way : topic.ways) ways.push_back(system.terms.and_of(way->condition, way->decides));
    problem.properties.push_back(
        {static_cast<int>(left.size()), {system.terms.any(ways), topic.ways.front()->action >= 0}});
    left.push_back(number);
  }
  std::vector<Term*> conditions;
  for (engine::Property& property : problem.properties) conditions.push_back(&property.target.condition);
  encode::saturate(system, encoding_.counters, conditions);

  std::vector<engine::SearchResult> findings;
  const auto ask = [&](bool is_survey) {
    engine::SearchOptions options = options_;
    options.is_survey = is_survey;
    this_task::idle([&] {
      findings = engine::search({problem}, std::vector<engine::Request>(left.size()), options, cancellation_);
    });
  };
  ask(true);
  for (const engine::Property& property : problem.properties)
    topics_[left[property.question]].is_impossible = findings[property.question].status == Status::unreachable;
  std::erase_if(problem.properties, [&](const engine::Property& property) {
    return findings[property.question].status != Status::reachable;
  });
  if (problem.properties.empty()) return;
  ask(false);
  const std::size_t first = tests_.size();
  for (const engine::Property& property : problem.properties) {
    if (findings[property.question].status == Status::reachable)
      tests_.push_back({findings[property.question].path, left[property.question]});
  }
  add_sightings(first);
}

Scenario TestSuite::scenario_of(const Test& test, const std::vector<Sighting>& shown, const Sighting& title) const {
  const CoverageGoal& goal = *topics_[title.topic].ways.front();
  const Path path{test.path.initial, {test.path.steps.begin(), test.path.steps.begin() + title.length}};
  const Task unstoppable(std::stop_token{});
  Scenario scenario{goal.name, {goal.what}, interpret::narrate(model_, encode::decode(encoding_, {}, path))};
  if (!title.is_deciding) scenario.shows.front() += ", or nearly: there are other causes too";
  if (goal.action >= 0) {
    const interpret::StoryStep& last = scenario.story.steps.back();
    const Action& action = model_.actions[last.action];
    const char* verdict = action.kind != Action::Kind::attempt ? "" : last.accepted ? "accepted" : "rejected";
    scenario.name = snake_case(fmt::format("{} {} {}", action.name, verdict, goal.name));
  }
  for (const Sighting& other : shown) {
    const CoverageGoal& also = *topics_[other.topic].ways.front();
    if (other.topic != title.topic && other.is_deciding && also.need != CoverageGoal::Need::extra)
      scenario.shows.push_back(also.what);
  }
  return scenario;
}

Scenarios TestSuite::scenarios() {
  // For each test, where it first shows each topic as well as any run does.
  std::vector<std::vector<Sighting>> shown;
  std::vector<int> times(topics_.size());
  for (const Test& test : tests_) {
    std::map<int, Sighting> first;
    for (const Sighting& sighting : test.sightings) {
      if (sighting.is_deciding != topics_[sighting.topic].is_shown_deciding) continue;
      Sighting& known = first.try_emplace(sighting.topic, sighting).first->second;
      known.length = std::min(known.length, sighting.length);
    }
    shown.emplace_back();
    for (const auto& [topic, sighting] : first) ++times[shown.back().emplace_back(sighting).topic];
  }

  // A run is cut after the last thing that no other shows. One that was found for a required topic reads best as the
  // test of that, so the others give way first.
  std::vector<std::size_t> order(tests_.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_partition(order.begin(), order.end(),
                        [&](std::size_t test) { return !topics_[tests_[test].topic].is_required(); });
  std::vector<std::optional<Sighting>> titles(tests_.size());
  for (const std::size_t test : order) {
    const auto merit = [&](const Sighting& one) {
      return std::tuple(one.length, one.topic == tests_[test].topic, topics_[one.topic].is_required());
    };
    std::optional<Sighting>& title = titles[test];
    for (const Sighting& sighting : shown[test]) {
      if (times[sighting.topic] == 1 && (!title || merit(sighting) > merit(*title))) title = sighting;
    }
    std::erase_if(shown[test], [&](const Sighting& sighting) {
      const bool is_cut = !title || sighting.length > title->length;
      times[sighting.topic] -= is_cut ? 1 : 0;
      return is_cut;
    });
  }

  Scenarios found;
  for (std::size_t test = 0; test < tests_.size(); ++test) {
    if (const std::optional<Sighting>& title = titles[test])
      found.all.push_back(scenario_of(tests_[test], shown[test], *title));
  }
  for (std::size_t number = 0; number < topics_.size(); ++number) {
    const Topic& topic = topics_[number];
    found.covered += times[number] > 0 ? 1 : 0;
    (topic.is_required() ? found.required : found.extras).insert(topic.ways.front()->what);
    if (!topic.is_required() || topic.is_shown_deciding || cancellation_.is_requested()) continue;
    std::string why = topic.is_impossible
                          ? "no run has it"
                          : fmt::format("no run of up to {} has it", counted(topic.clear_depth, "step"));
    if (times[number] > 0) why += ", but one shows it beside other causes";
    found.gaps.push_back({topic.ways.front()->what, topic.ways.front()->location, why});
  }
  return found;
}

}  // namespace orcheck::scenarios
