#include "solver/player.hpp"

namespace orcheck {

void Player::start(const std::vector<Int>& state) {
  state_.assign(state.begin(), state.begin() + std::ssize(system_.state));
  for (std::size_t index = 0; index < state_.size(); ++index) evaluator_.set(system_.state[index].term, state_[index]);
}

void Player::offer(const std::vector<Int>& inputs) {
  for (std::size_t index = 0; index < system_.inputs.size(); ++index) {
    evaluator_.set(system_.inputs[index], inputs[index]);
  }
}

bool Player::take() {
  boost::container::small_vector<int, 16> changed;
  for (const Update& update : offered().updates) {
    const Int next = evaluator_(update.value);
    if (next != state_[update.variable]) changed.push_back(update.variable);
    state_[update.variable] = next;
  }
  for (const int variable : changed) evaluator_.set(system_.state[variable].term, state_[variable]);
  return !changed.empty();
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

}  // namespace orcheck
