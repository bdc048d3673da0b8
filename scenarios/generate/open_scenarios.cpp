// The scenarios of a model with open types. No one size need have every case, so each scenario has its own.
#include <algorithm>
#include <set>

#include "frontend/instance.hpp"
#include "model/counted_types.hpp"
#include "model/sizes.hpp"
#include "scenarios/generate/scenarios.hpp"
#include "scenarios/generate/shortfall.hpp"
#include "verify/decide.hpp"
#include "verify/plan.hpp"
#include "verify/survey.hpp"

namespace orcheck::scenarios {
namespace {

/// The usual sizes, and then those at which a goal has its trace, a verdict is given or a clause fails.
std::vector<Sizes> sizes_to_cover(const Model& model, const verify::CheckOptions& options, Cancellation& cancellation) {
  std::set<Sizes> needed;
  Cancellation for_traces(cancellation, cancellation.seconds_left() / 4);
  for (const verify::Result& result : verify::decide(model, verify::pointers_to(model.goals), options, for_traces)) {
    if (result.story) needed.insert(result.sizes.front());
  }
  std::vector<Goal> points;
  for (const TestPoint& point : Tally(model).unreached) points.push_back(goal_for(model, point));
  Cancellation for_points(cancellation, cancellation.seconds_left() / 4);
  for (const verify::Surveyed& found : verify::survey(model, verify::pointers_to(points), options.search, for_points)) {
    if (found.is_reached) needed.insert(found.sizes.front());
  }
  std::vector<Sizes> all{uniform_sizes(model, usual_size)};
  needed.erase(all.front());
  all.insert(all.end(), needed.begin(), needed.end());
  return all;
}

/// The scenarios of several instances. Of each later one it takes those that fill a gap, or are the first for a goal or
/// a case.
class SizedScenarios {
 public:
  const Scenarios& so_far() const { return found_; }

  std::set<std::string> settled() const {
    std::set<std::string> cases = found_.required;
    cases.insert(found_.extras.begin(), found_.extras.end());
    for (const Gap& gap : found_.gaps) cases.erase(gap.what);
    return cases;
  }

  /// Says whether it filled a gap.
  bool add(const Sizes& sizes, Scenarios more) {
    const std::size_t before = found_.gaps.size();
    for (Scenario& scenario : more.all) {
      scenario.sizes = sizes;
      if (sizes_.empty() || is_needed(scenario, more)) found_.all.push_back(std::move(scenario));
    }
    if (sizes_.empty()) {
      std::tie(found_.covered, found_.gaps) = std::tie(more.covered, more.gaps);
    } else if (!more.cut_short) {
      found_.covered +=
          static_cast<int>(std::erase_if(found_.gaps, [&](const Gap& gap) { return is_filled(gap, more); }));
    }
    if (sizes_.empty() || !more.cut_short) sizes_.push_back(sizes);
    if (!more.cut_short) {
      found_.required.merge(more.required);
      found_.extras.merge(more.extras);
    }
    make_names_unique(found_.all);
    return found_.gaps.size() < before;
  }

  Scenarios result(bool cut_short) const {
    Scenarios whole = found_;
    whole.cut_short = cut_short;
    for (Gap& gap : whole.gaps) gap.why += ", with " + sizes_text(sizes_);
    return whole;
  }

 private:
  bool is_filled(const Gap& gap, const Scenarios& more) const {
    const auto shows_it = [&](const Scenario& scenario) {
      return std::ranges::any_of(scenario.shows, [&](const std::string& what) { return what.starts_with(gap.what); });
    };
    return std::ranges::count(more.gaps, gap.what, &Gap::what) == 0 && std::ranges::any_of(found_.all, shows_it);
  }

  bool is_needed(const Scenario& scenario, const Scenarios& more) const {
    if (scenario.goal >= 0 && std::ranges::count(found_.all, scenario.goal, &Scenario::goal) == 0) return true;
    return std::ranges::any_of(scenario.shows, [&](const std::string& what) {
      const bool is_new = more.required.contains(what) && !found_.required.contains(what);
      return (is_new || std::ranges::count(found_.gaps, what, &Gap::what) > 0) &&
             std::ranges::count(more.gaps, what, &Gap::what) == 0;
    });
  }

  Scenarios found_;
  std::vector<Sizes> sizes_;
};

}  // namespace

Scenarios find_scenarios(const Model& model, const verify::CheckOptions& options, Cancellation& cancellation,
                         const verify::Interim<Scenarios>& interim) {
  if (!is_open(model)) return find_in_instance(model, options, cancellation, interim);
  SizedScenarios found;
  std::set<Sizes> searched;
  const auto search = [&](const Sizes& sizes, Cancellation& part, bool wants_goals = false) {
    const auto hand_in = [&](Scenarios more) {
      SizedScenarios with_more = found;
      with_more.add(sizes, std::move(more));
      if (interim) interim(with_more.result(true));
    };
    if (part.is_requested() || !searched.insert(sizes).second) return false;
    const Model instance = frontend::instance_of(model, sizes);
    try {
      const Task task(part);
      part.attempt([&] { verify::require_start(instance, options.search); });
    } catch (const verify::NoInitialState&) {
      return false;
    }
    return found.add(sizes, find_in_instance(instance, options, part, hand_in, {found.settled(), !wants_goals}));
  };
  for (const Sizes& sizes : sizes_to_cover(model, options, cancellation)) search(sizes, cancellation, true);
  for (const Sizes& sizes : sizes_for_counts(model)) search(sizes, cancellation);
  // One more id of each type, for as long as that covers something new.
  for (int size = usual_size + 1; !found.so_far().gaps.empty(); ++size) {
    Cancellation part(cancellation, cancellation.seconds_left() / 2);
    if (!searched.contains(uniform_sizes(model, size)) && !search(uniform_sizes(model, size), part)) break;
  }
  return found.result(cancellation.is_requested());
}

}  // namespace orcheck::scenarios
