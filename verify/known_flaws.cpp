#include "verify/known_flaws.hpp"

#include <fmt/format.h>

#include <span>

#include "model/sites.hpp"
#include "support/words.hpp"
#include "verify/decide.hpp"
#include "verify/survey.hpp"

namespace orcheck::verify {
namespace {

const KnownFlaw* flaw_of_whole(const Goal& goal) {
  const auto whole = std::ranges::find_if(goal.known_flaws, [](const KnownFlaw& flaw) { return flaw.sites.empty(); });
  return whole == goal.known_flaws.end() ? nullptr : &*whole;
}

/// Of several parts of a goal, the result that stands for them together.
const Result& weakest(std::span<const Result> parts) {
  constexpr std::array order{Verdict::refuted, Verdict::unknown, Verdict::bounded, Verdict::proved};
  return *std::ranges::min_element(parts, {},
                                   [&](const Result& part) { return std::ranges::find(order, part.verdict); });
}

/// `found` has a result for each known flaw, and `rest` is for what they leave, or else for the whole goal.
Result combine(const Goal& goal, Result rest, std::vector<Result> found) {
  const bool is_covered = flaw_of_whole(goal) != nullptr;
  if (!is_covered && rest.story) {
    rest.story->remarks.push_back({"This is none of the known flaws.", goal.known_flaws.front().location});
    return rest;
  }
  auto missed = std::ranges::find(found, Verdict::proved, &Result::verdict);
  if (missed == found.end())
    missed = std::ranges::find_if(found, [](const Result& result) { return result.verdict != Verdict::refuted; });
  const Result& decisive = missed == found.end() ? found.front() : *missed;
  const KnownFlaw& flaw = goal.known_flaws[&decisive - found.data()];
  const Expectation expected{flaw.location, flaw.place, decisive.verdict, is_covered ? Verdict::proved : rest.verdict};
  const std::string limitation = missed != found.end() ? limitation_with_sizes(*missed)
                                 : is_covered          ? ""
                                                       : limitation_with_sizes(rest);

  std::vector<OpenCase> open = rest.open;
  found.push_back(std::move(rest));
  const Result& first = weakest(found);
  Result result = first;
  for (const Result& other : found) {
    if (!is_covered && other.story && &other != &first) result.further_stories.push_back(*other.story);
  }
  result.expected = expected;
  if (result.verdict == Verdict::refuted) std::tie(result.limitation, result.open) = std::pair(limitation, open);
  return result;
}

}  // namespace

KnownFlaws::KnownFlaws(std::vector<const Goal*> goals) : goals_(std::move(goals)), questions_(goals_) {
  for (std::size_t index = 0; index < goals_.size(); ++index) {
    const Goal& goal = *goals_[index];
    if (goal.known_flaws.empty()) continue;
    Goal& rest = parts_.emplace_back(goal);
    if (flaw_of_whole(goal) == nullptr) questions_[index] = &rest;
    for (const KnownFlaw& flaw : goal.known_flaws) {
      for (const GoalSite& site : flaw.sites) {
        rest.except_at.push_back(site);
        questions_.push_back(&parts_.emplace_back(narrowed(goal, site)));
      }
    }
  }
}

std::vector<Result> KnownFlaws::combined(std::vector<Result> answers) const {
  std::span<const Result> at_sites = std::span(answers).subspan(goals_.size());
  for (std::size_t index = 0; index < goals_.size(); ++index) {
    std::vector<Result> found;
    for (const KnownFlaw& flaw : goals_[index]->known_flaws) {
      found.push_back(flaw.sites.empty() ? answers[index] : weakest(at_sites.first(flaw.sites.size())));
      at_sites = at_sites.subspan(flaw.sites.size());
    }
    if (!found.empty()) answers[index] = combine(*goals_[index], std::move(answers[index]), std::move(found));
  }
  answers.resize(goals_.size());
  return answers;
}

std::vector<Warning> hidden_flaws(const Model& model, const CheckOptions& options, Cancellation& cancellation) {
  std::vector<Warning> warnings;
  for (const Goal& goal : model.goals) {
    const KnownFlaw* whole = flaw_of_whole(goal);
    if (whole == nullptr || !goal.is_about_steps()) continue;
    const std::vector<NamedSite> sites = sites_of(model, goal.kind);
    if (sites.size() < 2) continue;
    const std::vector<Goal> parts = narrowed(goal, sites);
    const std::vector<Surveyed> answers = survey(model, pointers_to(parts), options.search, cancellation);
    std::vector<std::string> names;
    std::vector<std::string> places;
    for (std::size_t index = 0; index < sites.size(); ++index) {
      const auto& [subject, clause] = sites[index].site;
      if (!answers[index].is_reached || std::ranges::count(names, sites[index].name()) > 0) continue;
      names.push_back(sites[index].name());
      places.push_back(fmt::format("{} ({})", names.back(), line_reference(clause.file ? clause : subject)));
    }
    if (names.size() < 2) continue;
    warnings.push_back({"hidden_flaws",
                        fmt::format("this line covers {} flaws of {}: at {}. Name those that are known, as in `at {}`",
                                    names.size(), goal.name, listed(places), names.front()),
                        whole->location});
  }
  return warnings;
}

}  // namespace orcheck::verify
