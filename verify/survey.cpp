#include "verify/survey.hpp"

#include "verify/plan.hpp"

namespace orcheck::verify {

std::vector<Surveyed> survey(const Model& model, const std::vector<const Goal*>& goals, engine::SearchOptions options,
                             Cancellation& cancellation, bool is_thorough) {
  using Status = engine::SearchResult::Status;
  options.engine = engine::EngineChoice::automatic;
  options.is_survey = !is_thorough;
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
