#include "verify/survey.hpp"

#include "model/sizes.hpp"
#include "verify/plan.hpp"
#include "verify/sizes/climb.hpp"

namespace orcheck::verify {
namespace {

std::vector<Surveyed> survey_every_size(const Model& model, const std::vector<const Goal*>& goals,
                                        const engine::SearchOptions& options, Cancellation& cancellation) {
  const auto search = [](const std::shared_ptr<const Model>& instance, const std::vector<const Goal*>& own,
                         const CheckOptions& own_options, Cancellation& stage) {
    std::vector<Result> results;
    for (const Surveyed& found : survey(*instance, own, own_options.search, stage, !own_options.search.is_survey)) {
      const bool holds = found.is_reached == (own[results.size()]->kind == Goal::Kind::reachable);
      results.push_back(found.is_reached || found.is_ruled_out
                            ? Result{.verdict = holds ? Verdict::proved : Verdict::refuted}
                            : Result{.depth = found.clear_depth});
    }
    return results;
  };
  std::vector<Surveyed> answers;
  for (const Result& result : climb(model, goals, {options}, cancellation, search)) {
    const bool is_reached = has_run(*goals[answers.size()], result);
    const bool is_decided = result.verdict == Verdict::proved || result.verdict == Verdict::refuted;
    answers.push_back({is_reached, is_decided && !is_reached, result.depth.value_or(-1), result.sizes});
  }
  return answers;
}

}  // namespace

std::vector<Surveyed> survey(const Model& model, const std::vector<const Goal*>& goals, engine::SearchOptions options,
                             Cancellation& cancellation, bool is_thorough) {
  using Status = engine::SearchResult::Status;
  options.engine = engine::EngineChoice::automatic;
  options.is_survey = !is_thorough;
  if (is_open(model)) return survey_every_size(model, goals, options, cancellation);
  std::vector<engine::SearchResult> found(goals.size());
  cancellation.attempt([&] {
    const Task task(cancellation);
    this_task::begin("encoding");
    const Plan plan(model, goals, options);
    const std::vector<engine::Request> requests(goals.size());
    this_task::idle([&] { found = engine::search(plan.problems(), requests, options, cancellation); });
  });
  std::vector<Surveyed> answers;
  answers.reserve(found.size());
  for (const engine::SearchResult& each : found) {
    answers.push_back({each.status == Status::reachable, each.status == Status::unreachable,
                       each.was_cut_short ? -1 : each.clear_depth});
  }
  return answers;
}

}  // namespace orcheck::verify
