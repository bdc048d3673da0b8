#include "base/turns.hpp"

#include <ctime>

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

void Turns::record(const std::string& activity, const Effort& effort) {
  const std::lock_guard lock(mutex_);
  Effort& total = efforts_[activity];
  total.seconds += effort.seconds;
  total.solver_calls += effort.solver_calls;
}

Pace::Pace(Turns& turns, std::stop_token stop) : turns_(&turns), stop_(std::move(stop)) { enter(); }

Pace::~Pace() {
  begin({});
  leave();
}

void Pace::begin(std::string activity) {
  timespec used{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  const double now = static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) * 1e-9;
  if (turns_ != nullptr && !activity_.empty()) turns_->record(activity_, {now - began_, solver_calls_});
  activity_ = std::move(activity);
  began_ = now;
  solver_calls_ = 0;
}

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
