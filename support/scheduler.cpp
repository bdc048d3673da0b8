#include "support/scheduler.hpp"

#include <algorithm>
#include <ctime>

namespace orcheck::inline support {
namespace {
constexpr std::chrono::milliseconds turn_length{10};
}

double Scheduler::enter(double virtual_time, bool gives_one_back) {
  std::unique_lock lock(mutex_);
  std::condition_variable called;
  virtual_time = std::max(virtual_time, clock_);
  const auto own = waiting_.emplace(virtual_time, &called);
  if (gives_one_back) {
    ++free_;
    waiting_.begin()->second->notify_one();
  }
  called.wait(lock, [&] { return free_ > 0 && waiting_.begin() == own; });
  waiting_.erase(own);
  if (--free_ > 0 && !waiting_.empty()) waiting_.begin()->second->notify_one();
  return clock_ = virtual_time;
}

void Scheduler::leave() {
  const std::lock_guard lock(mutex_);
  ++free_;
  if (!waiting_.empty()) waiting_.begin()->second->notify_one();
}

Efforts Scheduler::efforts() const {
  const std::lock_guard lock(mutex_);
  return efforts_;
}

void Scheduler::record(const std::string& activity, const Effort& effort) {
  const std::lock_guard lock(mutex_);
  Effort& total = efforts_[activity];
  total.seconds += effort.seconds;
  total.solver_calls += effort.solver_calls;
}

Pace::Pace(Scheduler& scheduler, std::stop_token stop) : scheduler_(&scheduler), stop_(std::move(stop)) { enter(); }

Pace::~Pace() {
  begin({});
  leave();
}

void Pace::begin(std::string activity) {
  timespec used{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  const double now = static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) * 1e-9;
  if (scheduler_ != nullptr && !activity_.empty()) scheduler_->record(activity_, {now - began_, solver_calls_});
  activity_ = std::move(activity);
  began_ = now;
  solver_calls_ = 0;
}

bool Pace::should_stop() {
  if (scheduler_ != nullptr && !stop_.stop_requested() &&
      std::chrono::steady_clock::now() > turn_began_ + turn_length) {
    charge_turn();
    // The statistics are up to date even if this thread never ends.
    begin(std::string(activity_));
    enter(true);
  }
  return stop_.stop_requested();
}

void Pace::charge_turn() {
  virtual_time_ += std::chrono::duration<double>(std::chrono::steady_clock::now() - turn_began_).count() / share_;
}

void Pace::enter(bool gives_one_back) {
  if (scheduler_ != nullptr) virtual_time_ = scheduler_->enter(virtual_time_, gives_one_back);
  turn_began_ = std::chrono::steady_clock::now();
}

void Pace::leave() {
  charge_turn();
  if (scheduler_ != nullptr) scheduler_->leave();
}

}  // namespace orcheck::inline support
