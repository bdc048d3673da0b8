#include "scenarios/generate/scenarios.hpp"

#include <fmt/format.h>

#include <future>
#include <mutex>

#include "model/spelling.hpp"
#include "scenarios/generate/test_generator.hpp"
#include "support/letters.hpp"
#include "verify/decide.hpp"

namespace orcheck::scenarios {
namespace {

/// A kept trace grows with the square of its length, or faster.
constexpr int longest_kept_trace = 12;

Scenarios scenarios_of(const std::vector<const Goal*>& goals, std::vector<verify::Result> results) {
  Scenarios found;
  for (std::size_t index = 0; index < goals.size(); ++index) {
    const Goal& goal = *goals[index];
    verify::Result& result = results[index];
    const bool is_wanted = goal.kind == Goal::Kind::reachable;
    if (result.story) {
      found.all.push_back(
          {is_wanted ? goal.name : goal.name + "_refuted",
           {fmt::format("{} is {}: {}", goal.name, is_wanted ? "reached" : "refuted", result.story->headline)},
           std::move(*result.story),
           static_cast<int>(index)});
      ++found.covered;
    } else if (is_wanted) {
      found.gaps.push_back({goal.name + " is reached", goal.location,
                            result.verdict == verify::Verdict::refuted ? "no run has it" : "no run with it was found"});
    }
  }
  return found;
}

void find_results(const Model& model, verify::CheckOptions options, Cancellation& cancellation,
                  const verify::Interim<Scenarios>& hand_in) {
  if (!model.cat.checks.empty()) options.search.depth = std::min(options.search.depth, longest_kept_trace);
  const std::vector<const Goal*> goals = verify::pointers_to(model.goals);
  verify::decide(model, goals, options, cancellation, nullptr,
                 [&](std::vector<verify::Result> results) { hand_in(scenarios_of(goals, std::move(results))); });
}

/// Once time is up, a run is known to show only what it was looked for to show.
std::set<int> shown_by(TestGenerator& generator, const TestGenerator::Visit& visit, Cancellation& cancellation) {
  try {
    if (!cancellation.token().stop_requested()) return generator.shown_by(visit.path);
  } catch (const Cancelled&) {
    // As if it had been up before.
  }
  return {visit.topic};
}

/// A shorter run goes if the others show all that it does. One that was found for a required topic reads best as the
/// test of that, so it gives way only to another such run.
std::vector<int> needed_visits(const TestGenerator& generator, const std::vector<std::set<int>>& shown) {
  const auto is_plain = [&](int visit) { return generator.topics()[generator.visits()[visit].topic].is_required(); };
  std::map<int, int> times;
  std::map<int, int> times_plainly;
  const auto count = [&](int visit, int step) {
    for (const int topic : shown[visit]) {
      times[topic] += step;
      times_plainly[topic] += is_plain(visit) ? step : 0;
    }
  };
  for (int visit = 0; visit < std::ssize(shown); ++visit) count(visit, 1);
  std::vector<int> needed;
  for (int visit = 0; visit < std::ssize(shown); ++visit) {
    if (std::ranges::any_of(shown[visit], [&](int topic) { return times[topic] == 1; }) ||
        (is_plain(visit) && times_plainly[generator.visits()[visit].topic] == 1)) {
      needed.push_back(visit);
    } else {
      count(visit, -1);
    }
  }
  return needed;
}

void add_visits(const Model& model, const encode::Encoding& encoding, TestGenerator& generator,
                Cancellation& cancellation, Scenarios& found) {
  std::vector<std::set<int>> shown;
  std::set<int> covered;
  for (const TestGenerator::Visit& visit : generator.visits()) {
    covered.merge(std::set(shown.emplace_back(shown_by(generator, visit, cancellation))));
  }
  found.covered += static_cast<int>(covered.size());
  for (const int number : needed_visits(generator, shown)) {
    const TestGenerator::Visit& visit = generator.visits()[number];
    const CoverageGoal& goal = *generator.topics()[visit.topic].ways.front();
    const Task unstoppable(std::stop_token{});
    Scenario scenario{.shows = {goal.what},
                      .story = interpret::narrate(model, encode::decode(encoding, {}, visit.path))};
    if (!generator.topics()[visit.topic].is_shown_deciding)
      scenario.shows.front() += ", or nearly: there are other causes too";
    const interpret::StoryStep& last = scenario.story.steps.back();
    scenario.name = snake_case(fmt::format("{} {} {}", model.events[model.actions[last.action].event].name,
                                           last.accepted ? "accepted" : "rejected", goal.name));
    for (const int topic : shown[number]) {
      if (topic != visit.topic && generator.topics()[topic].is_required() &&
          generator.topics()[topic].is_shown_deciding)
        scenario.shows.push_back(generator.topics()[topic].ways.front()->what);
    }
    found.all.push_back(std::move(scenario));
  }
}

void add_gaps(const TestGenerator& generator, Scenarios& found) {
  for (const TestGenerator::Topic& topic : generator.topics()) {
    if (!topic.is_required() || topic.is_shown_deciding) continue;
    std::string why = topic.is_impossible
                          ? "no run has it"
                          : fmt::format("no run of up to {} has it", counted(topic.clear_depth, "step"));
    if (topic.is_shown) why += ", but one shows it beside other causes";
    found.gaps.push_back({topic.ways.front()->what, topic.ways.front()->location, why});
  }
}

void find_coverage(const Model& model, const verify::CheckOptions& options, Cancellation& cancellation,
                   const verify::Interim<Scenarios>& hand_in) {
  const Task task(cancellation);
  int depth = options.search.depth;
  encode::Encoding encoding = encode::encode_for_coverage(model, std::nullopt);
  const bool keeps_trace = !encoding.guesses.empty();
  if (keeps_trace) {
    depth = std::min(depth, longest_kept_trace);
    encoding = encode::encode_for_coverage(model, depth);
  }
  // Some coverage goals are about the last id.
  for (Sort& sort : encoding.system.sorts) sort.permutes_runs = false;
  const std::vector<CoverageGoal> goals = coverage_goals_of(model, encoding);
  TestGenerator generator(encoding, goals, options.search);
  const auto report = [&] {
    Scenarios found;
    add_visits(model, encoding, generator, cancellation, found);
    add_gaps(generator, found);
    hand_in(std::move(found));
  };
  cancellation.attempt([&] { generator.look_nearby(depth); });
  report();
  if (keeps_trace || cancellation.is_requested()) return;
  const std::size_t nearby = generator.visits().size();
  cancellation.attempt([&] { generator.look_far(cancellation); });
  if (generator.visits().size() > nearby || !cancellation.is_requested()) report();
}

/// Names are told apart also where a file system ignores case.
void make_names_unique(std::vector<Scenario>& scenarios) {
  constexpr std::size_t longest = 120;
  std::set<std::string> taken;
  for (Scenario& scenario : scenarios) {
    const std::string stem = snake_case(scenario.name).substr(0, longest);
    scenario.name = stem;
    for (int number = 2; !taken.insert(scenario.name).second; ++number)
      scenario.name = fmt::format("{}_{}", stem, number);
  }
}

Scenarios joined(Scenarios found, const Scenarios& coverage, bool cut_short) {
  std::ranges::copy(coverage.all, std::back_inserter(found.all));
  std::ranges::copy(coverage.gaps, std::back_inserter(found.gaps));
  found.covered += coverage.covered;
  found.cut_short = cut_short;
  make_names_unique(found.all);
  return found;
}

}  // namespace

Scenarios find_scenarios(const Model& model, const verify::CheckOptions& options, Cancellation& cancellation,
                         const verify::Interim<Scenarios>& interim) {
  std::mutex mutex;
  Scenarios results;
  Scenarios coverage;
  const auto into = [&](Scenarios& part) {
    return [&, place = &part](Scenarios found) {
      const std::lock_guard lock(mutex);
      *place = std::move(found);
      if (interim) interim(joined(results, coverage, true));
    };
  };
  auto deciding = std::async(std::launch::async, [&] {
    cancellation.attempt([&] { find_results(model, options, cancellation, into(results)); });
  });
  cancellation.attempt([&] { find_coverage(model, options, cancellation, into(coverage)); });
  deciding.get();
  return joined(std::move(results), coverage, cancellation.is_requested());
}

}  // namespace orcheck::scenarios
