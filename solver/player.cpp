#include "solver/player.hpp"

#include <utility>

namespace orcheck::inline solver {

Player::Player(const System& system, Steps steps)
    : system_(system),
      key_input_(steps == Steps::many ? key_input(system) : -1),
      own_terms_(key_input_ >= 0 ? std::make_unique<Terms>(system.terms) : nullptr),
      evaluator_(own_terms_ ? *own_terms_ : system.terms) {}

void Player::start(const std::vector<Int>& state) {
  const bool known = !state_.empty();
  state_.resize(system_.state.size());
  for (std::size_t index = 0; index < state_.size(); ++index) {
    if (known && state_[index] == state[index]) continue;
    state_[index] = state[index];
    evaluator_.set(system_.state[index].term, state_[index]);
  }
}

void Player::offer(const std::vector<Int>& inputs) {
  for (std::size_t index = 0; index < system_.inputs.size(); ++index) {
    evaluator_.set(system_.inputs[index], inputs[index]);
  }
}

const std::vector<Transition>& Player::specialised() {
  const Term key = system_.inputs[key_input_];
  const Int name = evaluator_(key);
  std::vector<Transition>& transitions = by_name_[name];
  if (transitions.empty()) {
    Substitution to_name(*own_terms_);
    to_name.bind(key, own_terms_->number(name));
    for (const Transition& general : system_.transitions) {
      Transition& special = transitions.emplace_back(Transition{to_name(general.possible)});
      for (const Update& update : general.updates) {
        const Term value = to_name(update.value);
        if (value != system_.state[update.variable].term) special.updates.push_back({update.variable, value});
      }
    }
  }
  return transitions;
}

const Transition& Player::offered() {
  const std::int64_t number = evaluator_(system_.selector()).small();
  return own_terms_ ? specialised()[number] : system_.transitions[number];
}

bool Player::take() {
  changes_.clear();
  for (const Update& update : offered().updates) {
    const Int next = evaluator_(update.value);
    if (next != state_[update.variable])
      changes_.emplace_back(update.variable, std::exchange(state_[update.variable], next));
  }
  for (const auto& change : changes_) evaluator_.set(system_.state[change.first].term, state_[change.first]);
  return !changes_.empty();
}

bool Player::reaches(const Path& path, const Target& target) {
  if (target.on_step && path.steps.empty()) return false;
  start(path.initial);
  if (!holds(system_.initially)) return false;
  for (const std::vector<Int>& inputs : path.steps) {
    offer(inputs);
    if (target.on_step && &inputs == &path.steps.back()) break;
    if (!possible()) return false;
    take();
  }
  return holds(target.condition);
}

}  // namespace orcheck::inline solver
