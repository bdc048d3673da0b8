#include "scenarios/walk.hpp"

#include <fmt/core.h>

#include "model/sizes.hpp"
#include "scenarios/guess.hpp"

namespace orcheck::scenarios {
namespace {

constexpr int most_start_trials = 100'000;

/// For an `initially` that is too narrow to be met by chance.
std::vector<Value> search_initial(const Model& model) {
  interpret::State start;
  const GuessTrial trial = [&](const interpret::Choose& choose) {
    start.cells.clear();
    for (const Variable& variable : model.variables) {
      for (int cell = 0; cell < variable.cell_count; ++cell)
        start.cells.push_back(variable.initial ? *variable.initial : choose(variable.type));
    }
    const auto fails = [&](const Condition& condition) { return !interpret::holds_in(model, start, condition.holds); };
    return static_cast<int>(std::ranges::count_if(model.initially, fails));
  };
  const bool complete = guess(
      trial, [](const Type& type) { return type.value_at(0); }, {}, most_start_trials);
  if (interpret::is_initial(model, start.cells)) return start.cells;
  throw InputError(model.initially.front().location,
                   (complete ? "no state meets every 'initially'" : "found no state that meets every 'initially'") +
                       with_sizes_text(model),
                   complete ? "" : "give more of the variables a starting value");
}

}  // namespace

Walk::Walk(const Model& model, std::uint64_t seed) : model_(model), dice_(model, seed) {
  std::optional<std::vector<Value>> cells = dice_.initial();
  story_.run.initial = cells ? std::move(*cells) : search_initial(model);
  states_.push_back({story_.run.initial});
  note_goals(nullptr);
}

void Walk::take(TakenMove taken) {
  story_.steps.push_back(interpret::describe(model_, state(), taken.move, taken.outcome));
  story_.run.moves.push_back(std::move(taken.move));
  states_.push_back(has_failed() ? state() : taken.outcome.next);
  note_goals(&taken.outcome);
}

bool Walk::take_random() {
  std::optional<TakenMove> taken = has_failed() ? std::nullopt : dice_.move(state());
  if (!taken) return false;
  take(std::move(*taken));
  return true;
}

bool Walk::undo() {
  if (story_.steps.empty()) return false;
  story_.steps.pop_back();
  story_.run.moves.pop_back();
  states_.pop_back();
  std::erase_if(met_, [&](const auto& met) { return met.first > std::ssize(story_.steps); });
  return true;
}

void Walk::note_goals(const interpret::Outcome* outcome) {
  const interpret::Moment moment(model_, state());
  for (const Goal& goal : model_.goals) {
    if (std::ranges::any_of(met_, [&](const auto& met) { return met.second == &goal; })) continue;
    const bool met =
        goal.is_about_steps() ? outcome != nullptr && outcome->breaks(goal.kind) : interpret::is_target(moment, goal);
    if (met) met_.emplace_back(story_.steps.size(), &goal);
  }
}

std::vector<std::string> Walk::findings(int from) const {
  std::vector<std::string> sentences;
  for (const auto& [step, goal] : met_) {
    if (step < from) continue;
    sentences.push_back(fmt::format("{} {} {}.", step == 0 ? "The start" : fmt::format("Step {}", step),
                                    goal->kind == Goal::Kind::reachable ? "reaches" : "breaks", goal->name));
  }
  return sentences;
}

}  // namespace orcheck::scenarios
