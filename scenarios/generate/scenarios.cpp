#include "scenarios/generate/scenarios.hpp"

#include <fmt/format.h>

#include <future>
#include <mutex>

#include "model/cat_causality.hpp"
#include "scenarios/generate/test_suite.hpp"
#include "support/letters.hpp"
#include "verify/decide.hpp"

namespace orcheck::scenarios {
namespace {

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
  if (!are_causal(model.cat)) options.search.depth = std::min(options.search.depth, longest_kept_trace);
  const std::vector<const Goal*> goals = verify::pointers_to(model.goals);
  verify::decide(model, goals, options, cancellation, nullptr,
                 [&](std::vector<verify::Result> results) { hand_in(scenarios_of(goals, std::move(results))); });
}

void find_coverage(const Model& model, const verify::CheckOptions& options, Cancellation& cancellation,
                   const verify::Interim<Scenarios>& hand_in, const Settled& settled) {
  const Task task(cancellation);
  TestSuite suite(model, options.search, cancellation, settled.cases);
  cancellation.attempt([&] { suite.look_nearby(); });
  hand_in(suite.scenarios());
  if (cancellation.is_requested()) return;
  cancellation.attempt([&] { suite.look_far(); });
  hand_in(suite.scenarios());
}

bool starts_with(const Run& run, const Run& start) {
  return run.initial == start.initial && run.moves.size() >= start.moves.size() &&
         std::equal(start.moves.begin(), start.moves.end(), run.moves.begin());
}

Scenarios joined(Scenarios found, const Scenarios& coverage, bool cut_short) {
  const std::ptrdiff_t traces = std::ssize(found.all);
  for (const Scenario& scenario : coverage.all) {
    const auto last = found.all.begin() + traces;
    const auto whole = std::find_if(found.all.begin(), last, [&](const Scenario& trace) {
      return starts_with(trace.story.run, scenario.story.run);
    });
    if (whole == last) {
      found.all.push_back(scenario);
    } else {
      std::ranges::copy_if(scenario.shows, std::back_inserter(whole->shows),
                           [&](const std::string& what) { return std::ranges::count(whole->shows, what) == 0; });
    }
  }
  std::ranges::copy(coverage.gaps, std::back_inserter(found.gaps));
  found.covered += coverage.covered;
  std::tie(found.required, found.extras) = std::tie(coverage.required, coverage.extras);
  found.cut_short = cut_short;
  make_names_unique(found.all);
  return found;
}

}  // namespace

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

Scenarios find_in_instance(const Model& model, const verify::CheckOptions& options, Cancellation& cancellation,
                           const verify::Interim<Scenarios>& interim, const Settled& settled) {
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
    if (!settled.goals) cancellation.attempt([&] { find_results(model, options, cancellation, into(results)); });
  });
  cancellation.attempt([&] { find_coverage(model, options, cancellation, into(coverage), settled); });
  deciding.get();
  return joined(std::move(results), coverage, cancellation.is_requested());
}

}  // namespace orcheck::scenarios
