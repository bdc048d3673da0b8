#include "verify/check.hpp"

#include <fmt/format.h>

#include <future>

#include "model/sites.hpp"
#include "verify/decide.hpp"
#include "verify/known_flaws.hpp"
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
  std::ranges::for_each(result.further_stories, shows_more);
  const auto is_told = [&](const interpret::Story& story) {
    const auto has_its_run = [&](const interpret::Story& other) { return other.run == story.run; };
    return has_its_run(*result.story) || std::ranges::any_of(result.further_stories, has_its_run);
  };
  const std::vector<NamedSite> sites = sites_of(model, obligation.kind);
  const std::vector<Goal> parts = narrowed(obligation, sites);
  std::vector<Result> found = decide(model, pointers_to(parts), options, cancellation);
  for (std::size_t index = 0; index < sites.size(); ++index) {
    Result& at_site = found[index];
    // A story may point at a `says` that does not fail.
    if (at_site.story && (shows_more(*at_site.story) || (sites[index].clause == "says" && !is_told(*at_site.story))))
      result.further_stories.push_back(std::move(*at_site.story));
    if (at_site.verdict == Verdict::unknown || at_site.verdict == Verdict::bounded)
      result.limitation = "It may fail at further clauses. " + limitation_with_sizes(at_site);
  }
}

CheckReport with_times(CheckReport report, Cancellation& cancellation) {
  if (report.statistics) {
    report.statistics->seconds = cancellation.seconds_passed();
    report.statistics->efforts = cancellation.scheduler().efforts();
  }
  return report;
}

}  // namespace

CheckReport cut_short(CheckReport report, Cutoff cutoff, Cancellation& cancellation) {
  report.cutoff = sentence_for(cutoff);
  for (Result& result : report.results) {
    if (result.verdict == Verdict::unknown && result.limitation.empty()) result.limitation = report.cutoff;
  }
  return with_times(std::move(report), cancellation);
}

CheckReport check(const Model& model, const CheckOptions& options) {
  Cancellation cancellation(options.timeout_seconds, options.search.jobs);
  return check(model, options, cancellation);
}

CheckReport check(const Model& model, const CheckOptions& options, Cancellation& cancellation,
                  const Interim<CheckReport>& interim) {
  const std::vector<int> listed = goals_named(model, options.only);
  CheckReport report;
  if (options.statistics) report.statistics.emplace();
  const auto hand_in = [&](std::vector<Result> results) {
    results.resize(listed.size());
    for (std::size_t index = 0; index < listed.size(); ++index) {
      results[index].goal = listed[index];
      if (options.every_clause && results[index].story && model.goals[listed[index]].is_about_steps())
        results[index].limitation = "It may fail at further clauses.";
    }
    if (interim) interim({.results = std::move(results), .statistics = report.statistics});
  };
  const bool warns = options.warnings && options.only.empty();
  std::vector<const Goal*> goals;
  goals.reserve(listed.size());
  for (const int goal : listed) goals.push_back(&model.goals[goal]);
  const bool concludes = has_premises(model, goals);
  for (const Goal& goal : model.side_goals) {
    if (goal.kind == Goal::Kind::flag ? warns : concludes) goals.push_back(&goal);
  }

  const KnownFlaws flaws(goals);
  const auto on_answers = [&](std::vector<Result> answers) { hand_in(flaws.combined(std::move(answers))); };
  on_answers(std::vector(flaws.questions().size(), not_looked_at(options)));
  auto warnings = std::async(warns ? std::launch::async : std::launch::deferred,
                             [&] { return find_warnings(model, options, cancellation); });
  const Interim<Statistics> measured = [&](Statistics statistics) { report.statistics = std::move(statistics); };
  std::vector<Result> results = flaws.combined(
      decide(model, flaws.questions(), options, cancellation, options.statistics ? measured : nullptr, on_answers));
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
  report.cutoff = sentence_for(cancellation.cause());
  return with_times(std::move(report), cancellation);
}

}  // namespace orcheck::verify
