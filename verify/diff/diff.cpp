#include "verify/diff/diff.hpp"

#include <fmt/format.h>

#include <future>
#include <mutex>

#include "model/compare/miter.hpp"
#include "model/planner.hpp"
#include "model/sites.hpp"
#include "verify/decide.hpp"
#include "verify/diff/assertions.hpp"
#include "verify/diff/runs.hpp"
#include "verify/diff/unchecked.hpp"
#include "verify/plan.hpp"
#include "verify/survey.hpp"

namespace orcheck::verify {
namespace {

constexpr std::array set_names{"accepted", "certified", "allowed"};

using BySet = std::array<Result, differences.size()>;

/// One direction of a comparison: the runs of one model, as the other would judge them.
struct Direction {
  Direction(const Model& running, const char* runner_title, const Model& following, const char* follower_title)
      : runner(running), follower(following), miter(match_worlds(running, runner_title, following, follower_title)) {}

  void skip_unchanged(const RuleChanges& rules) {
    for (std::size_t index = 0; index < runner.events.size(); ++index) {
      const auto known = rules.same_sets.find(runner.events[index].name);
      if (known != rules.same_sets.end()) miter.twins[index].same_sets = known->second;
    }
  }

  bool may_show(int event, Goal::Kind difference) const {
    return runner.events[event].is_operation() && std::ranges::count(miter.twins[event].same_sets, difference) == 0;
  }

  bool may_show(Goal::Kind difference) const {
    return std::ranges::any_of(
        runner.actions, [&](const Action& action) { return action.event >= 0 && may_show(action.event, difference); });
  }

  Model joined() const {
    Model model = followed_by(runner, follower, miter);
    for (int index = 0; index < std::ssize(model.events); ++index) {
      Event& event = model.events[index];
      event.records = event.ensures = {};
      // No run depends on the policy of an operation that has a check.
      if (event.check && !may_show(index, Goal::Kind::newly_certified) && !may_show(index, Goal::Kind::newly_allowed))
        event.policy.clear();
    }
    return model;
  }

  const Model& runner;
  const Model& follower;
  Miter miter;
};

/// For each set, whether the runner has an attempt in it that the follower has not.
void find_gains(const Direction& direction, const CheckOptions& options, Cancellation& cancellation,
                const Interim<BySet>& interim) {
  std::vector<Goal> goals;
  std::vector<std::size_t> sets;
  BySet results;
  for (std::size_t set = 0; set < differences.size(); ++set) {
    results.at(set).verdict = Verdict::proved;
    if (!direction.may_show(differences.at(set))) continue;
    goals.push_back({{set_names.at(set)}, differences.at(set)});
    sets.push_back(set);
  }
  const auto hand_in = [&](std::vector<Result> found) {
    for (std::size_t index = 0; index < found.size(); ++index) results.at(sets[index]) = std::move(found[index]);
    interim(results);
  };
  hand_in(std::vector(goals.size(), not_looked_at(options)));
  if (!goals.empty()) decide(direction.joined(), pointers_to(goals), options, cancellation, {}, hand_in);
}

/// An orchestrator that keeps to the old rules hides that the new ones are looser, though they are there for any
/// planner.
std::vector<Warning> find_hidden_gains(const Direction& direction, const BySet& gains, const CheckOptions& options,
                                       Cancellation& cancellation) {
  const Model& runner = direction.runner;
  if (!has_orchestrator(runner)) return {};
  std::vector<Goal> goals;
  for (int index = 0; index < std::ssize(runner.events); ++index) {
    const Event& event = runner.events[index];
    for (std::size_t set = 0; set < differences.size(); ++set) {
      if (!gains.at(set).story && !direction.miter.twins[index].is_blank &&
          direction.may_show(index, differences.at(set)))
        goals.push_back(narrowed({{fmt::format("{} is {}", event.name, set_names.at(set))}, differences.at(set)},
                                 {event.location}));
    }
  }
  if (goals.empty()) return {};
  std::vector<Warning> warnings;
  const std::vector<Surveyed> answers =
      survey(with_any_planner(direction.joined()), pointers_to(goals), options.search, cancellation);
  for (std::size_t index = 0; index < goals.size(); ++index) {
    const Location& operation = goals[index].only_at.subject;
    if (!answers[index].is_reached || (!warnings.empty() && warnings.back().location == operation)) continue;
    warnings.push_back(
        {"looser_if_attempted",
         goals[index].name + " where it was not before, though only in runs that the orchestrator does not make",
         operation});
  }
  return warnings;
}

SetDifference combined(const char* name, Result looser, Result stricter) {
  SetDifference set{name};
  set.relation = looser.story ? (stricter.story ? SetRelation::incomparable : SetRelation::looser)
                              : (stricter.story ? SetRelation::stricter : SetRelation::equivalent);
  for (const Verdict doubt : {Verdict::bounded, Verdict::unknown}) {
    for (const Result* side : {&looser, &stricter}) {
      if (side->verdict != doubt) continue;
      set.certainty = doubt;
      set.limitation = limitation_with_sizes(*side);
    }
  }
  set.looser = std::move(looser.story);
  set.stricter = std::move(stricter.story);
  return set;
}

/// The report, to which three threads add. It is true at any time.
class Draft {
 public:
  struct Findings {
    BySet looser;
    BySet stricter;
    Assertions assertions;
    std::vector<Result> now;    ///< For each assertion that is at risk, like the next.
    std::vector<Verdict> then;  ///< In the old model.
    std::vector<Warning> warnings;
  };

  explicit Draft(const Interim<DiffReport>& interim) : interim_(interim) {}

  void change(const std::function<void(Findings&)>& edit) {
    const std::lock_guard lock(mutex_);
    edit(found_);
    if (interim_) interim_(whole());
  }

  DiffReport whole() const {
    DiffReport report{.lost = found_.assertions.dropped, .warnings = found_.warnings, .host = found_.assertions.host};
    for (std::size_t set = 0; set < differences.size(); ++set)
      report.sets.push_back(combined(set_names.at(set), found_.looser.at(set), found_.stricter.at(set)));
    for (std::size_t index = 0; index < found_.now.size(); ++index) {
      const AtRisk& assertion = found_.assertions.at_risk[index];
      const Verdict now = found_.now[index].verdict;
      if (now == Verdict::proved || found_.then[index] == Verdict::refuted) continue;
      if (now == Verdict::refuted && found_.then[index] == Verdict::proved) {
        Result refutation = found_.now[index];
        refutation.goal = static_cast<int>(index);
        report.lost.push_back({assertion.name, assertion.location, std::move(refutation)});
      } else {
        (now == Verdict::bounded ? report.bounded : report.undecided).push_back(assertion.name);
      }
    }
    return report;
  }

 private:
  std::mutex mutex_;
  Findings found_;
  const Interim<DiffReport>& interim_;
};

/// The old model is asked only about what fails in the new one, and as soon as it does.
void find_lost(const Model& old_model, const Assertions& assertions, const CheckOptions& options,
               Cancellation& cancellation, Draft& draft) {
  const std::size_t count = assertions.at_risk.size();
  std::vector<bool> is_asked(count);
  std::vector<std::future<void>> inquiries;
  const auto ask_old_model = [&](const std::vector<std::size_t>& numbers) {
    std::vector<const Goal*> goals;
    goals.reserve(numbers.size());
    for (const std::size_t index : numbers) goals.push_back(&assertions.at_risk[index].before);
    decide(old_model, goals, options, cancellation, {}, [&](const std::vector<Result>& results) {
      draft.change([&](Draft::Findings& found) {
        for (std::size_t index = 0; index < numbers.size(); ++index)
          found.then[numbers[index]] = results[index].verdict;
      });
    });
  };
  const auto take = [&](std::vector<Result> results, bool is_over) {
    results.resize(count);
    std::vector<std::size_t> failing;
    for (std::size_t index = 0; index < count; ++index) {
      const Verdict verdict = results[index].verdict;
      if (is_asked[index] || (verdict != Verdict::refuted && (verdict != Verdict::unknown || !is_over))) continue;
      is_asked[index] = true;
      failing.push_back(index);
    }
    draft.change([&](Draft::Findings& found) { found.now = std::move(results); });
    if (!failing.empty()) inquiries.push_back(std::async(std::launch::async, ask_old_model, failing));
  };
  const Model& host = *assertions.host;
  take(decide(host, pointers_to(host.goals), options, cancellation, {},
              [&](std::vector<Result> so_far) { take(std::move(so_far), false); }),
       true);
  for (std::future<void>& inquiry : inquiries) inquiry.get();
}

}  // namespace

DiffReport diff(const Model& old_model, const Model& new_model, const CheckOptions& options, Cancellation& cancellation,
                const Interim<DiffReport>& interim) {
  Direction forward(new_model, "the new model", old_model, "the old model");
  Direction backward(old_model, "the old model", new_model, "the new model");
  Draft draft(interim);
  draft.change([](Draft::Findings&) {});
  Translation translation(old_model, new_model);
  RuleChanges rules;
  Assertions assertions;
  const bool is_compared = cancellation.attempt([&] {
    const Task task(cancellation);
    // Two models that cannot start are alike in everything, so what is skipped as unchanged must not hide that.
    require_start(new_model, options.search);
    require_start(old_model, options.search);
    rules = compare_rules(translation);
    const RunChanges runs = compare_runs(translation, rules, options.search.backend);
    assertions = compare_assertions(translation, runs.influenced, options.search);
    const std::vector<Warning> unchecked = find_unchecked(translation);
    draft.change([&](Draft::Findings& found) {
      if (runs.warning) found.warnings.push_back(*runs.warning);
      found.warnings.insert(found.warnings.end(), assertions.rewritten.begin(), assertions.rewritten.end());
      found.warnings.insert(found.warnings.end(), unchecked.begin(), unchecked.end());
      found.assertions = assertions;
      found.now.resize(assertions.at_risk.size());
      found.then.resize(assertions.at_risk.size(), Verdict::unknown);
    });
  });
  if (!is_compared) return draft.whole();
  if (options.search.reductions.cone) {
    forward.skip_unchanged(rules);
    backward.skip_unchanged(rules);
  }
  CheckOptions silent = options;
  silent.on_progress = {};

  // Side by side, so that a hard question leaves time for the others.
  auto losses = std::async(std::launch::async, [&] {
    if (assertions.host) find_lost(old_model, assertions, silent, cancellation, draft);
  });
  auto backward_gains = std::async(std::launch::async, [&] {
    find_gains(backward, silent, cancellation,
               [&](const BySet& gains) { draft.change([&](Draft::Findings& found) { found.stricter = gains; }); });
  });
  BySet looser;
  find_gains(forward, options, cancellation,
             [&](const BySet& gains) { draft.change([&](Draft::Findings& found) { found.looser = looser = gains; }); });
  std::vector<Warning> hidden = find_hidden_gains(forward, looser, silent, cancellation);
  cancellation.attempt([&] {
    const Task task(cancellation);
    // Where a run shows a policy to be looser, there is no more to say.
    for (const std::size_t set : {1, 2}) {
      const bool is_due = hidden.empty() && !looser.at(set).story && forward.may_show(differences.at(set));
      if (is_due)
        hidden =
            find_weaker_policies(translation, differences.at(set) == Goal::Kind::newly_allowed, options.search.backend);
    }
  });
  draft.change(
      [&](Draft::Findings& found) { found.warnings.insert(found.warnings.end(), hidden.begin(), hidden.end()); });
  backward_gains.get();
  losses.get();
  return draft.whole();
}

}  // namespace orcheck::verify
