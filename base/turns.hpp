#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <map>
#include <mutex>
#include <stop_token>
#include <string>

namespace orcheck {

/// Thrown at a checkpoint once the work is no longer wanted.
struct Stopped {};

/// What one kind of work has cost, over all threads.
struct Effort {
  double seconds = 0;  ///< Of processor time.
  std::int64_t solver_calls = 0;
};
using Efforts = std::map<std::string, Effort>;

/// Lets a limited number of threads compute at once, in order of arrival.
class Turns {
 public:
  explicit Turns(int at_once) : admitted_(at_once) {}
  void enter();
  void leave();
  void record(const std::string& activity, const Effort& effort);
  /// Once no thread is at work.
  const Efforts& efforts() const { return efforts_; }

 private:
  std::mutex mutex_;
  Efforts efforts_;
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

  /// Names the work that this thread does from now on, for the statistics.
  void begin(std::string activity);
  void count_solver_call() { ++solver_calls_; }

  /// Runs something that only waits, without holding up the others.
  template <class Wait>
  void idle(Wait wait) {
    leave();
    try {
      wait();
    } catch (...) {
      enter();
      throw;
    }
    enter();
    checkpoint();
  }

 private:
  void enter();
  void leave();

  Turns* turns_ = nullptr;
  std::stop_token stop_;
  std::string activity_;
  double began_ = 0;
  std::int64_t solver_calls_ = 0;
  std::chrono::steady_clock::time_point turn_ends_;
};

}  // namespace orcheck
