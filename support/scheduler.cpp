#include "support/scheduler.hpp"

#include <algorithm>

namespace orcheck::inline support {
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

}  // namespace orcheck::inline support
