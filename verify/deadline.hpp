#pragma once

#include <atomic>
#include <chrono>
#include <thread>

#include "support/memory.hpp"
#include "support/scheduler.hpp"

namespace orcheck::verify {

/// Asks for a stop when the time is up, when a flag that a signal handler may set becomes true, or when a thread is
/// lost.
class Deadline {
 public:
  Deadline(double seconds, const std::atomic<bool>* interrupt, int jobs);

  /// All work under one deadline shares the threads that it may use.
  Scheduler& scheduler() const { return scheduler_; }

  std::stop_token token() const { return source_.get_token(); }

  /// Stops a little later, for the work of reporting what was found in time.
  std::stop_token grace() const { return grace_.get_token(); }
  double seconds_passed() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }
  bool has_lost_thread() const { return lost_threads() != lost_before_; }
  /// Whether any work has been given up for lack of memory.
  bool was_short_of_memory() const { return has_lost_thread() || memory_shortages() != shortages_before_; }

 private:
  int lost_before_ = lost_threads();
  int shortages_before_ = memory_shortages();
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  mutable Scheduler scheduler_;
  std::stop_source source_;
  std::stop_source grace_;
  std::jthread follower_;
};

}  // namespace orcheck::verify
