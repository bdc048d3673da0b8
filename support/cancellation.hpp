#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <stop_token>
#include <string>
#include <thread>

#include "support/scheduler.hpp"

// The one way to stop work. A `Cancellation` asks, and each `Task` heeds it at its next checkpoint. What may not come
// to a checkpoint, or not survive a failed allocation, runs in a `Worker`.

namespace orcheck::inline support {

enum class Cutoff { none, time, interrupt, memory };

/// `Time ran out.`, or nothing for `none`.
std::string sentence_for(Cutoff cutoff);

/// Thrown at a checkpoint once the work is no longer wanted.
struct Cancelled {};

/// From now on Ctrl-C cancels all work, and one that comes two seconds later ends the process.
void catch_interrupts();
bool is_interrupted();

/// The limits of one job, whose tasks stop together at the first cutoff.
class Cancellation {
 public:
  Cancellation(double seconds, int threads_at_once);
  /// For a part of a job, which stops with it or after this long, and takes its turns among the job's.
  Cancellation(Cancellation& whole, double seconds);

  /// The first cause stays.
  void request(Cutoff cause);
  Cutoff cause() const { return cause_; }
  bool is_requested() const { return cause_ != Cutoff::none; }

  /// Runs work of which whatever it has found stands if it is cancelled or runs out of memory. Says whether it ended.
  bool attempt(const std::function<void()>& work);

  std::stop_token token() const { return stop_.get_token(); }
  /// Stops a little later, for the work of reporting what was found in time.
  std::stop_token grace() const { return grace_.get_token(); }
  Scheduler& scheduler() { return whole_ != nullptr ? whole_->scheduler() : scheduler_; }
  double seconds_left() const { return seconds_ - seconds_passed(); }
  double seconds_passed() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  void watch(const std::stop_token& dismissed, int threads_at_once);

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Cancellation* whole_ = nullptr;
  double seconds_;
  std::atomic<Cutoff> cause_ = Cutoff::none;
  Scheduler scheduler_;
  std::stop_source stop_;
  std::stop_source grace_;
  std::jthread watchdog_;
};

}  // namespace orcheck::inline support
