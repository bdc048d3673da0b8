#include "verify/check.hpp"

#include <fmt/format.h>

#include <array>
#include <future>
#include <mutex>

#include "support/task.hpp"
#include "verify/decide.hpp"
#include "verify/sites.hpp"
#include "verify/warnings.hpp"

namespace orcheck::verify {
namespace {

bool is_premise(const Goal& goal) { return std::ranges::count(premises_of_theorem_7, goal.kind) > 0; }

/// Whether the premises of Theorem 7 are all among the goals. One that the model does not list holds trivially.
bool has_premises(const Model& model, const std::vector<const Goal*>& goals) {
  return std::ranges::count(model.goals, Goal::Kind::accept_soundness, &Goal::kind) > 0 &&
         std::ranges::count_if(goals, [](const Goal* goal) { return is_premise(*goal); }) ==
             std::ranges::count_if(model.goals, is_premise);
}

/// A safeguard that gives `unmet` is not covered by the theorem, and has the conclusion among its goals.
std::optional<bool> accepts_exactly_certified(const std::vector<const Goal*>& goals,
                                              const std::vector<Result>& results) {
  bool is_exact = true;
  for (std::size_t index = 0; index < goals.size(); ++index) {
    const Verdict verdict = results[index].verdict;
    if (goals[index]->kind == Goal::Kind::completeness && verdict == Verdict::refuted) {
      is_exact = false;
    } else if ((is_premise(*goals[index]) || goals[index]->kind == Goal::Kind::completeness) &&
               verdict != Verdict::proved) {
      return std::nullopt;
    }
  }
  return is_exact;
}

/// One story may show several clauses failing, so another is kept only if it shows something new.
void add_further_stories(const Model& model, Result& result, const CheckOptions& options, Cancellation& cancellation) {
  const Goal& obligation = model.goals[result.goal];
  if (!obligation.is_about_steps() || !result.story) return;
  std::vector<std::pair<std::string, Location>> shown;
  const auto shows_more = [&](const interpret::Story& story) {
    const std::size_t before = shown.size();
    for (const interpret::Remark& remark : story.remarks) {
      const std::pair place(model.actions[story.run.moves.back().action].name, remark.location);
      if (std::ranges::find(shown, place) == shown.end()) shown.push_back(place);
    }
    return shown.size() > before;
  };
  shows_more(*result.story);
  const std::vector<Goal> sites = narrowed(model, obligation);
  for (Result& at_site : decide(model, pointers_to(sites), options, cancellation)) {
    if (at_site.story && shows_more(*at_site.story)) result.further_stories.push_back(std::move(*at_site.story));
    if (at_site.verdict == Verdict::unknown)
      result.limitation = "It may fail at further clauses. " + at_site.limitation;
  }
}

/// Hands in what is known, as results come in and once more at the stop, after which the work may never end.
class InterimReport {
 public:
  InterimReport(const Model& model, const std::vector<int>& listed, const CheckOptions& options,
                Cancellation& cancellation, const Interim<CheckReport>& interim)
      : model_(model), listed_(listed), options_(options), cancellation_(cancellation), interim_(interim) {
    if (options.statistics) statistics_.emplace();
    set_results(std::vector(listed.size(), not_looked_at(options)));
    if (options.statistics) at_stop_.emplace(cancellation.token(), [this] { hand_in(); });
  }

  void set_statistics(Statistics measured) {
    const std::lock_guard lock(mutex_);
    statistics_ = std::move(measured);
  }

  void set_results(std::vector<Result> results) {
    results.resize(listed_.size());
    for (std::size_t index = 0; index < results.size(); ++index) {
      Result& result = results[index];
      result.goal = listed_[index];
      if (options_.every_clause && result.story && model_.goals[result.goal].is_about_steps())
        result.limitation = "It may fail at further clauses.";
    }
    const std::lock_guard lock(mutex_);
    results_ = std::move(results);
    hand_in();
  }

  std::optional<Statistics> statistics() {
    const std::lock_guard lock(mutex_);
    if (statistics_) {
      statistics_->seconds = cancellation_.seconds_passed();
      statistics_->efforts = cancellation_.scheduler().efforts();
    }
    return statistics_;
  }

 private:
  void hand_in() {
    const std::lock_guard lock(mutex_);
    if (interim_) interim_({.results = results_, .statistics = statistics()});
  }

  const Model& model_;
  const std::vector<int>& listed_;
  const CheckOptions& options_;
  Cancellation& cancellation_;
  const Interim<CheckReport>& interim_;
  std::recursive_mutex mutex_;
  std::vector<Result> results_;
  std::optional<Statistics> statistics_;
  std::optional<std::stop_callback<std::function<void()>>> at_stop_;
};

}  // namespace

CheckReport cut_short(CheckReport report, Cutoff cutoff) {
  report.cutoff = sentence_for(cutoff);
  for (Result& result : report.results) {
    if (result.verdict == Verdict::unknown && result.limitation.empty()) result.limitation = report.cutoff;
  }
  return report;
}

CheckReport check(const Model& model, const CheckOptions& options) {
  Cancellation cancellation(options.timeout_seconds, options.search.jobs);
  return check(model, options, cancellation);
}

CheckReport check(const Model& model, const CheckOptions& options, Cancellation& cancellation,
                  const Interim<CheckReport>& interim) {
  const std::vector<int> listed = goals_named(model, options.only);
  InterimReport so_far(model, listed, options, cancellation, interim);
  const bool warns = options.warnings && options.only.empty();
  auto warnings = std::async(warns ? std::launch::async : std::launch::deferred,
                             [&] { return find_warnings(model, options, cancellation); });
  std::vector<const Goal*> goals;
  goals.reserve(listed.size());
  for (const int goal : listed) goals.push_back(&model.goals[goal]);
  const bool concludes = has_premises(model, goals);
  for (const Goal& goal : model.side_goals) {
    if (goal.kind == Goal::Kind::flag ? warns : concludes) goals.push_back(&goal);
  }

  CheckReport report;
  std::vector<Result> results =
      decide(model, goals, options, cancellation,
             options.statistics ? std::bind_front(&InterimReport::set_statistics, &so_far) : Interim<Statistics>(),
             std::bind_front(&InterimReport::set_results, &so_far));
  if (concludes) report.accepts_exactly_certified = accepts_exactly_certified(goals, results);
  for (std::size_t index = 0; index < goals.size(); ++index) {
    Result& result = results[index];
    if (index < listed.size()) {
      report.results.emplace_back(std::move(result)).goal = listed[index];
    } else if (result.story && goals[index]->kind == Goal::Kind::flag) {
      report.warnings.push_back({"flag", fmt::format("the flag `{}` can fire", goals[index]->name),
                                 goals[index]->location, std::move(result.story)});
    }
  }
  for (Result& result : report.results) {
    if (options.every_clause && result.story) add_further_stories(model, result, options, cancellation);
  }
  if (warns) std::ranges::move(warnings.get(), std::back_inserter(report.warnings));
  std::erase_if(report.warnings, is_silenced);
  report.statistics = so_far.statistics();
  report.cutoff = sentence_for(cancellation.cause());
  return report;
}

}  // namespace orcheck::verify
