#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <stop_token>

namespace orcheck {

/// Thrown at a checkpoint once the work is no longer wanted.
struct Stopped {};

/// Lets a limited number of threads compute at once, in order of arrival.
class Turns {
 public:
  explicit Turns(int at_once) : admitted_(at_once) {}
  void enter();
  void leave();

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::uint64_t arrived_ = 0;
  std::uint64_t admitted_;
};

/// A thread's right to compute. Long work calls `checkpoint` often, so that it can be stopped and others get their
/// turn.
class Pace {
 public:
  /// Never stops and never waits.
  Pace() = default;
  Pace(Turns& turns, std::stop_token stop);
  ~Pace();
  Pace(const Pace&) = delete;
  Pace& operator=(const Pace&) = delete;

  const std::stop_token& stop() const { return stop_; }
  /// Gives way if the turn is used up, and says whether to stop.
  bool should_stop();
  void checkpoint() {
    if (should_stop()) throw Stopped{};
  }

  /// Runs something that only waits, without holding up the others.
  template <class Wait>
  void idle(Wait wait) {
    leave();
    wait();
    enter();
    checkpoint();
  }

 private:
  void enter();
  void leave();

  Turns* turns_ = nullptr;
  std::stop_token stop_;
  std::chrono::steady_clock::time_point turn_ends_;
};

}  // namespace orcheck
