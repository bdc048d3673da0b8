#include "scenarios/conform/conform.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>
#include <tuple>

#include "scenarios/conform/cut_down.hpp"
#include "scenarios/conform/free_choice.hpp"
#include "scenarios/conform/program.hpp"
#include "scenarios/conform/steering.hpp"
#include "support/cancellation.hpp"
#include "support/words.hpp"

namespace orcheck::scenarios {
namespace {

struct Disagreement {
  int step = 0;
  Answer answer;
  Expectation expected;
};

struct Played {
  std::vector<Message> attempts;
  std::optional<Disagreement> disagreement;
};

/// Mismatches are alike if the model gives its verdict at the same place, and the program gives the same answer.
using Likeness =
    std::tuple<int, const SourceFile*, std::size_t, std::optional<ReasonKind>, bool, std::optional<ReasonKind>>;

class Tester {
 public:
  Tester(const std::shared_ptr<const Model>& model, const ConformPlan& plan, ConformReport& report)
      : model_(model), plan_(plan), report_(report) {}

  void test() {
    try {
      program_.emplace(plan_.command, plan_.answer_seconds);
      for (std::size_t i = 0; i < plan_.scenarios.size(); ++i) {
        model_ = plan_.scenarios[i].instance;
        try_run(plan_.scenarios[i].run, "scenario " + plan_.scenarios[i].name, report_.scenarios[i]);
      }
      try_random_runs();
      where_ = "at the end of its input";
      program_->finish();
    } catch (const ProgramFailure& failure) {
      note(failure);
    }
  }

 private:
  void note(const ProgramFailure& failure) {
    if (is_interrupted()) {
      report_.doubts.emplace_back("the test was interrupted");
      return;
    }
    report_.failure = fmt::format("the program {}", failure.what);
    if (!where_.empty()) *report_.failure += ", " + where_;
    if (program_) report_.last_errors = program_->last_errors();
    if (!failure.out_of_step) return;
    report_.mismatches.clear();
    for (Trial& trial : report_.scenarios) trial = {trial.name};
    report_.random = {report_.random.name, report_.random.planned};
  }

  void try_random_runs() {
    if (plan_.runs == 0) return;  // Steering starts by replaying every scenario.
    std::vector<std::shared_ptr<const Model>> instances;
    std::map<const Model*, std::vector<Run>> guides;
    for (const NamedRun& scenario : plan_.scenarios) {
      if (!guides.contains(scenario.instance.get())) instances.push_back(scenario.instance);
      guides[scenario.instance.get()].push_back(scenario.run);
    }
    if (instances.empty()) instances.push_back(model_);
    std::deque<SteeredRuns> random;
    for (const auto& instance : instances)
      random.emplace_back(*instance, std::move(guides[instance.get()]), plan_.seed);
    for (int number = 1; number <= plan_.runs; ++number) {
      const std::size_t turn = (number - 1) % instances.size();
      model_ = instances[turn];
      const std::optional<Run> run = random[turn].next(plan_.steps);
      if (!run) {
        report_.doubts.emplace_back("no initial state was found for the random runs");
        return;
      }
      try_run(*run, fmt::format("random run {} of seed {}", number, plan_.seed), report_.random);
    }
  }

  Answer ask(const Message& message, const std::string& origin) {
    std::string line;
    const auto locate = [&] { where_ = fmt::format("at step {} of {}", message.step, origin); };
    try {
      line = program_->ask(message.line);
      return answer_from(line);
    } catch (const Misfit& misfit) {
      locate();
      throw ProgramFailure{fmt::format("answered {} ({})", excerpt(line), misfit.message)};
    } catch (const ProgramFailure&) {
      locate();
      throw;
    }
  }

  /// Nothing is sent after a disagreement: the program would hear of a run that it does not believe in.
  Played play(const Run& run, const std::string& origin) {
    if (is_interrupted()) throw ProgramFailure{};
    Played played;
    for (const Message& message : messages_of(*model_, run)) {
      if (!message.expected) {
        program_->tell(message.line);
        continue;
      }
      const Answer answer = ask(message, origin);
      played.attempts.push_back(message);
      if (agrees(answer, *message.expected)) continue;
      played.disagreement = {message.step, answer, *message.expected};
      break;
    }
    return played;
  }

  void try_run(const Run& run, const std::string& origin, Trial& trial) {
    const auto [attempts, disagreement] = play(run, origin);
    report_.attempts += std::ssize(attempts);
    for (const Message& attempt : attempts) {
      if (const std::optional<Expectation>& expected = attempt.expected)
        report_.tally.add(model_->actions[run.moves[attempt.step - 1].action].event, expected->accept,
                          expected->reached);
    }
    report_.steps += disagreement ? disagreement->step : std::ssize(run.moves);
    if (disagreement) {
      Run shown{run.initial, {run.moves.begin(), run.moves.begin() + disagreement->step}};
      require_single_verdicts(*model_, shown);
      const int index = file_mismatch(shown, *disagreement, origin);
      if (std::ranges::count(trial.mismatches, index) == 0) trial.mismatches.push_back(index);
    }
    ++trial.played;
  }

  Likeness likeness_of(const Mismatch& mismatch) const {
    const interpret::StoryStep& last = mismatch.story.steps.back();
    return {model_->actions[last.action].event,
            last.decided_at.file.get(),
            last.decided_at.begin,
            last.reason,
            mismatch.answer.accept,
            mismatch.answer.reason};
  }

  /// Gives its index in the report. Only the first of its kind is cut down.
  int file_mismatch(const Run& run, const Disagreement& disagreement, const std::string& origin) {
    Mismatch mismatch = tell_mismatch(*model_, run, disagreement.answer, disagreement.expected);
    const Likeness as_found = likeness_of(mismatch);
    if (!known_.contains(as_found)) {
      mismatch = shortest_like(std::move(mismatch), origin);
      const auto [entry, is_new] = known_.try_emplace(likeness_of(mismatch), std::ssize(report_.mismatches));
      known_[as_found] = entry->second;
      if (is_new) {
        mismatch.found_in = origin;
        mismatch.story.instance = model_;
        report_.mismatches.push_back(std::move(mismatch));
        return entry->second;
      }
    }
    ++report_.mismatches[known_[as_found]].count;
    return known_[as_found];
  }

  Mismatch shortest_like(Mismatch found, const std::string& origin) {
    const int operation = model_->actions[found.story.steps.back().action].event;
    const std::string variation = "a variation of " + origin;
    Disagreement latest;
    const Shows shows = [&](const Run& run) -> std::optional<int> {
      const std::optional<Disagreement> now = play(run, variation).disagreement;
      if (!now || model_->actions[run.moves[now->step - 1].action].event != operation ||
          now->answer.accept != found.answer.accept || now->expected.accept != found.expected.accept) {
        return std::nullopt;
      }
      latest = *now;
      return now->step;
    };
    if (shows(found.story.run) != std::ssize(found.story.run.moves)) {
      found.story.remarks.push_back(
          {"Played again, this run got other answers, so it is not cut down. Does `start` make the program forget "
           "everything?"});
      return found;
    }
    const Run run = cut_down(*model_, found.story.run, shows);
    return tell_mismatch(*model_, run, latest.answer, latest.expected);
  }

  std::shared_ptr<const Model> model_;  ///< The instance of the run in hand.
  const ConformPlan& plan_;
  ConformReport& report_;
  std::optional<Program> program_;
  std::string where_;  ///< Of a failure.
  std::map<Likeness, int> known_;
};

}  // namespace

ConformReport conform(const std::shared_ptr<const Model>& model, const ConformPlan& plan) {
  ConformReport report{.tally = Tally(*model), .random = {"random runs", plan.runs}, .seed = plan.seed};
  for (const NamedRun& scenario : plan.scenarios) report.scenarios.push_back({scenario.name});
  Tester(model, plan, report).test();
  if (report.attempts == 0 && !report.failure) report.doubts.emplace_back("no attempt was sent, so nothing was tested");
  return report;
}

void add_shortfall(const Model& model, Shortfall shortfall, ConformReport& report) {
  const auto reachable = std::ranges::count(shortfall.points, Reach::reachable);
  if (reachable > 0)
    report.doubts.push_back(
        fmt::format("{} that runs of the model reach went untested; `orcheck scenarios` writes such runs",
                    counted(reachable, "place")));
  if (shortfall.is_cut_short || std::ranges::count(shortfall.points, Reach::unknown) > 0)
    report.doubts.emplace_back(
        "it is not known whether runs of the model reach what went untested; a longer --timeout may tell");
  for (const int operation : shortfall.never_tried) {
    report.doubts.push_back(
        fmt::format("no rejection of {} was tested, as the orchestrator makes no call that gets one; use --scope any",
                    model.events[operation].name));
  }
  report.shortfall = std::move(shortfall);
}

}  // namespace orcheck::scenarios
