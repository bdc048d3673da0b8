#include "tests/random/sampling.hpp"

#include <fmt/format.h>

#include "frontend/instance.hpp"
#include "frontend/load.hpp"
#include "interpret/interpreter.hpp"
#include "model/sizes.hpp"
#include "model/strings/strings.hpp"
#include "scenarios/random_run.hpp"
#include "support/task.hpp"
#include "tests/random/folder.hpp"

namespace orcheck::random {
namespace {

constexpr int run_length = 9;

std::set<std::string> some_strings(Dice& dice) {
  std::set<std::string> strings;
  while (strings.size() < 4) {
    std::string text;
    for (auto left = dice.between(0, 3); left > 0; --left)
      text += dice.word({"a", "a", "b", "b", "/", "A", " ", "\n", "é"});
    strings.insert(text);
  }
  return strings;
}

/// By goal, the length of the shortest of the random runs that break or reach it.
void sample_depths(const Model& instance, std::uint64_t seed, int steps, std::map<int, int>& depths) {
  const auto note = [&](int depth, const auto& shows) {
    for (int goal = 0; goal < std::ssize(instance.goals); ++goal) {
      if ((!depths.contains(goal) || depth < depths[goal]) && shows(instance.goals[goal])) depths[goal] = depth;
    }
  };
  scenarios::RandomRuns runs(instance, seed);
  for (int number = 0; number < steps / run_length; ++number) {
    interpret::State state{runs.initial().value()};
    while (true) {
      const interpret::Moment moment(instance, state);
      note(state.depth, [&](const Goal& goal) { return interpret::is_target(moment, goal); });
      std::optional<scenarios::TakenMove> taken = state.depth < run_length ? runs.move(state) : std::nullopt;
      if (!taken) break;
      note(state.depth + 1, [&](const Goal& goal) { return taken.value().outcome.breaks(goal.kind); });
      if (taken->outcome.faulty()) break;
      state = std::move(taken->outcome.next);
    }
  }
}

/// The sampled run has these sizes, and any strings.
std::string judge_sample(const Goal& goal, const verify::Result& result, const Sizes& sizes, int depth) {
  const bool has_its_sizes = std::ranges::all_of(sizes, [&](const auto& size) {
    return size.first == string_numbers ||
           (result.sizes.size() == 1 && result.sizes.front().at(size.first) == size.second);
  });
  if (verify::has_run(goal, result))
    return has_its_sizes && result.shortest && depth < result.depth ? "its trace is not the shortest" : "";
  if (result.verdict == verify::Verdict::proved || result.verdict == verify::Verdict::refuted)
    return "every trace is ruled out";
  return sizes.empty() && depth <= result.depth ? "so short a trace is ruled out" : "";
}

}  // namespace

void SampleCounts::print() const {
  fmt::print("{} models. {} results hold, {} have a run, of which the random runs meet {}, and {} are undecided.\n",
             models, ruled_out, with_run, met, undecided);
}

Problems judge_by_sampling(const RandomModel& source, std::uint64_t seed, int steps,
                           const verify::CheckOptions& options, SampleCounts& counts) {
  const TemporaryFolder folder;
  const Model model = frontend::load_file(save(source, folder.path()), {.keeps_open = true});
  const verify::CheckReport report = verify::check(model, options);
  ++counts.models;
  Problems problems;
  std::set<int> met;
  Dice dice(seed);
  for (int size = 1; size <= 3; ++size) {
    const Sizes sizes = uniform_sizes(model, size);
    Model instance = frontend::instance_of(model, sizes);
    if (has_strings(model)) instance = frontend::with_further_strings(instance, some_strings(dice));
    // A step may have to try a great many arguments.
    std::map<int, int> depths;
    Cancellation limit(options.timeout_seconds, 1);
    limit.attempt([&] {
      const Task task(limit.token());
      sample_depths(instance, 3 * seed + size, steps / 3, depths);
    });
    for (const auto& [goal, depth] : depths) {
      met.insert(goal);
      const std::string problem = judge_sample(model.goals[goal], report.results.at(goal), sizes, depth);
      if (!problem.empty())
        problems.push_back(fmt::format("{}: {}, but there is one of {} steps", model.goals[goal].name, problem, depth));
    }
  }
  for (const verify::Result& result : report.results) {
    const bool has_run = verify::has_run(model.goals[result.goal], result);
    const bool is_decided = result.verdict == verify::Verdict::proved || result.verdict == verify::Verdict::refuted;
    ++(has_run ? counts.with_run : is_decided ? counts.ruled_out : counts.undecided);
    counts.met += has_run && met.contains(result.goal) ? 1 : 0;
  }
  return problems;
}

}  // namespace orcheck::random
