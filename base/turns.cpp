#include "base/turns.hpp"

namespace orcheck {
namespace {
constexpr std::chrono::milliseconds turn_length{10};
}

void Turns::enter() {
  std::unique_lock lock(mutex_);
  const std::uint64_t ticket = arrived_++;
  changed_.wait(lock, [&] { return ticket < admitted_; });
}

void Turns::leave() {
  const std::lock_guard lock(mutex_);
  ++admitted_;
  changed_.notify_all();
}

Pace::Pace(Turns& turns, std::stop_token stop) : turns_(&turns), stop_(std::move(stop)) { enter(); }

Pace::~Pace() { leave(); }

bool Pace::should_stop() {
  if (turns_ != nullptr && !stop_.stop_requested() && std::chrono::steady_clock::now() > turn_ends_) {
    leave();
    enter();
  }
  return stop_.stop_requested();
}

void Pace::enter() {
  if (turns_ != nullptr) turns_->enter();
  turn_ends_ = std::chrono::steady_clock::now() + turn_length;
}

void Pace::leave() {
  if (turns_ != nullptr) turns_->leave();
}

}  // namespace orcheck
