#include "scenarios/generate/shortfall.hpp"

#include "model/cat_causality.hpp"
#include "model/planner.hpp"
#include "model/sizes.hpp"
#include "scenarios/generate/test_suite.hpp"
#include "verify/survey.hpp"

namespace orcheck::scenarios {
namespace {

/// Most are settled by a survey, which looks for no short run.
std::vector<Reach> reach_of(const Model& model, const std::vector<Goal>& goals, const engine::SearchOptions& options,
                            Cancellation& cancellation) {
  std::vector<Reach> found(goals.size(), Reach::unknown);
  for (const bool is_thorough : {false, true}) {
    std::vector<const Goal*> open;
    for (std::size_t index = 0; index < goals.size(); ++index) {
      if (found[index] == Reach::unknown) open.push_back(&goals[index]);
    }
    if (open.empty()) break;
    const std::vector<verify::Surveyed> answers = verify::survey(model, open, options, cancellation, is_thorough);
    for (std::size_t index = 0; index < open.size(); ++index) {
      const auto& [is_reached, is_ruled_out, clear_depth, sizes] = answers[index];
      found[open[index] - goals.data()] = is_reached                                    ? Reach::reachable
                                          : is_ruled_out                                ? Reach::unreachable
                                          : is_thorough && clear_depth >= options.depth ? Reach::bounded
                                                                                        : Reach::unknown;
    }
  }
  return found;
}

}  // namespace

Goal goal_for(const Model& model, const TestPoint& point) {
  const Goal::Kind kind = point.kind == TestPoint::Kind::accept   ? Goal::Kind::accepted
                          : point.kind == TestPoint::Kind::reject ? Goal::Kind::rejected
                                                                  : Goal::Kind::taken;
  // A faulty step sends no message.
  return narrowed({.kind = kind, .skips_faulty_steps = true},
                  {point.operation < 0 ? Location{} : model.events[point.operation].location, point.location});
}

Shortfall find_shortfall(const Model& model, const Tally& tally, engine::SearchOptions options,
                         Cancellation& cancellation) {
  if (!are_causal(model.cat)) options.depth = std::min(options.depth, longest_kept_trace);
  std::vector<Goal> goals;
  goals.reserve(tally.unreached.size());
  for (const TestPoint& point : tally.unreached) goals.push_back(goal_for(model, point));
  Shortfall shortfall{.points = reach_of(model, goals, options, cancellation), .has_open_types = is_open(model)};
  if (!has_orchestrator(model)) return shortfall;

  goals.clear();
  std::vector<int> operations;
  for (const auto& [operation, verdicts] : tally.verdicts) {
    const Event& event = model.events[operation];
    if (verdicts.rejected > 0 || !(event.check || model.ideal_safeguard)) continue;
    goals.push_back(goal_for(model, {TestPoint::Kind::reject, operation}));
    operations.push_back(operation);
  }
  const std::vector<Reach> as_it_is = reach_of(model, goals, options, cancellation);
  const std::vector<Reach> by_any = reach_of(with_any_planner(model), goals, options, cancellation);
  for (std::size_t index = 0; index < goals.size(); ++index) {
    if (as_it_is[index] >= Reach::bounded && by_any[index] == Reach::reachable)
      shortfall.never_tried.push_back(operations[index]);
    shortfall.is_cut_short =
        shortfall.is_cut_short || as_it_is[index] == Reach::unknown || by_any[index] == Reach::unknown;
  }
  return shortfall;
}

}  // namespace orcheck::scenarios
