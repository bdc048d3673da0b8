// An episode follows a scenario with a few slips, or else draws only from the actions that bear on one operation, as in
// swarm testing (Groce, Zhang, Eide, Chen and Regehr, 2012).

#include "scenarios/conform/steering.hpp"

#include "interpret/explain/story.hpp"
#include "model/cells.hpp"
#include "model/compare/footprint.hpp"

namespace orcheck::scenarios {
namespace {

constexpr int steps_of_an_episode = 12;
constexpr int tries_for_acceptance = 4;
/// One in so many steps of a guide has a random step before it, and one has a field changed.
constexpr std::size_t steps_for_a_slip = 8;

}  // namespace

SteeredRuns::SteeredRuns(const Model& model, std::vector<Run> guides, std::uint64_t seed)
    : model_(model), guides_(std::move(guides)), dice_(model, seed) {
  std::vector<Names> written;
  for (int index = 0; index < std::ssize(model.actions); ++index) {
    const Action& action = model.actions[index];
    Footprint footprint(model);
    if (action.event >= 0) footprint.add(model.events[action.event].safeguard_handlers);
    written.push_back(footprint.add(behaviour_of(model, action)).writes);
    if (action.kind != Action::Kind::attempt) continue;
    const Event& event = model.events[action.event];
    if (event.check || (model.ideal_safeguard && !event.policy.empty())) targets_[action.event].calls.push_back(index);
  }
  for (auto& [event, target] : targets_) {
    Footprint footprint(model);
    if (const std::optional<Check>& check = model.events[event].check) footprint.add(check->body);
    for (const int call : target.calls) footprint.add(behaviour_of(model, model.actions[call]).guards);
    footprint.add(model.events[event].policy);
    for (int index = 0; index < std::ssize(written); ++index) {
      if (model.actions[index].event != event &&
          (footprint.reads.contains(Footprint::any_step) || model.actions[index].kind == Action::Kind::wait ||
           overlap(written[index], footprint.reads)))
        target.preparations.push_back(index);
    }
  }
  for (std::size_t guide = 0; guide < guides_.size(); ++guide) {
    for (const interpret::StoryStep& step : interpret::narrate(model, guides_[guide]).steps) {
      const auto target = targets_.find(model.actions[step.action].event);
      if (step.accepted && target != targets_.end()) target->second.guides.push_back(guide);
    }
  }
  if (!guides_.empty()) start_ = guides_.front().initial;
}

/// Of two that are drawn and not of all, since some may never be accepted.
SteeredRuns::Target& SteeredRuns::least_accepted() {
  const auto any = [&]() -> Target& {
    return std::next(targets_.begin(), static_cast<std::ptrdiff_t>(dice_.below(targets_.size())))->second;
  };
  Target& first = any();
  Target& second = any();
  return second.accepted < first.accepted ? second : first;
}

void SteeredRuns::take(std::optional<TakenMove> taken) {
  if (!taken || !has_room()) return;
  const Action& action = model_.actions[taken->move.action];
  for (const Local& field : fields_of(model_, action))
    latest_[field.name] = {&field.type, taken->outcome.fields[field.slot]};
  if (taken->outcome.decision.accepted && targets_.contains(action.event)) ++targets_[action.event].accepted;
  run_.moves.push_back(std::move(taken->move));
  has_ended_ = taken->outcome.faulty();
  if (!has_ended_) state_ = std::move(taken->outcome.next);
}

void SteeredRuns::take_any() {
  std::optional<TakenMove> taken = dice_.move(state_);
  has_ended_ = has_ended_ || !taken;
  take(std::move(taken));
}

std::optional<TakenMove> SteeredRuns::echo(int action) {
  Move move{action};
  for (const Local& field : fields_of(model_, model_.actions[action])) {
    const auto known = latest_.find(field.name);
    const bool repeats = known != latest_.end() && have_same_shape(field.type, *known->second.first) &&
                         field.type.contains(known->second.second) && dice_.below(steps_for_a_slip) > 0;
    move.fields.push_back(repeats ? known->second.second : dice_.value(field.type));
  }
  const interpret::Moment moment(model_, state_);
  std::optional<TakenMove> taken = dice_.move_like(moment, std::move(move));
  return taken ? taken : dice_.move(moment, action);
}

void SteeredRuns::follow(const Run& guide) {
  for (Move move : guide.moves) {
    if (dice_.below(steps_for_a_slip) == 0) take_any();
    if (!has_room()) return;
    if (!move.fields.empty() && dice_.below(steps_for_a_slip) == 0) {
      const std::size_t slot = dice_.below(move.fields.size());
      move.fields[slot] = dice_.value(fields_of(model_, model_.actions[move.action])[slot].type);
    }
    take(dice_.move_like(interpret::Moment(model_, state_), std::move(move)));
  }
}

void SteeredRuns::improvise(const Target& target) {
  const auto any_of = [&](const std::vector<int>& actions) { return echo(actions[dice_.below(actions.size())]); };
  for (int step = 0; step < steps_of_an_episode && !target.preparations.empty() && has_room(); ++step) {
    std::optional<TakenMove> prepared = any_of(target.preparations);
    if (prepared && prepared->outcome.decision.accepted) take(std::move(prepared));
    for (int tried = 0; tried < tries_for_acceptance; ++tried) {
      std::optional<TakenMove> call = any_of(target.calls);
      if (!call || !call->outcome.decision.accepted) continue;
      // What comes between the permission and its use is where most mistakes are.
      if (dice_.below(4) > 0) return take(std::move(call));
      break;
    }
  }
  take(any_of(target.calls));
}

std::optional<Run> SteeredRuns::next(int steps) {
  const bool is_steered = runs_made_++ % 4 != 0 && !targets_.empty();
  const Run* guide = nullptr;
  if (is_steered && !guides_.empty() && runs_made_ % 4 != 0) {
    const std::vector<std::size_t>& accepting = least_accepted().guides;
    guide = &guides_[accepting.empty() || dice_.below(4) == 0 ? dice_.below(guides_.size())
                                                              : accepting[dice_.below(accepting.size())]];
  } else {
    start_ = dice_.initial(start_ ? &*start_ : nullptr);
  }
  if (!start_) return std::nullopt;
  if (!is_steered) return dice_.run(*start_, steps);
  run_ = {guide != nullptr ? guide->initial : *start_};
  state_ = {run_.initial};
  std::tie(steps_, has_ended_) = std::pair(steps, false);
  latest_.clear();
  while (has_room()) {
    const std::size_t before = run_.moves.size();
    if (guide != nullptr && (before == 0 || dice_.below(3) > 0)) {
      follow(*guide);
    } else {
      improvise(least_accepted());
    }
    if (run_.moves.size() == before || dice_.below(2) == 0) take_any();
  }
  return run_;
}

}  // namespace orcheck::scenarios
