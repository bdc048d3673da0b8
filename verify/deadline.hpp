#pragma once

#include <atomic>
#include <chrono>
#include <thread>

#include "base/turns.hpp"

namespace orcheck {

/// Asks for a stop when the time is up, or when a flag that a signal handler may set becomes true.
class Deadline {
 public:
  Deadline(double seconds, const std::atomic<bool>* interrupt, int jobs);

  /// All work under one deadline shares the threads that it may use.
  Turns& turns() const { return turns_; }

  std::stop_token token() const { return source_.get_token(); }

  /// Stops a little later, for the work of reporting what was found in time.
  std::stop_token grace() const { return grace_.get_token(); }
  double seconds_passed() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  mutable Turns turns_;
  std::stop_source source_;
  std::stop_source grace_;
  std::jthread watcher_;
};

}  // namespace orcheck
