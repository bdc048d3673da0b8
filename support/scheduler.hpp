#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <map>
#include <mutex>
#include <stop_token>
#include <string>

namespace orcheck::inline support {

/// Thrown at a checkpoint once the work is no longer wanted.
struct Cancelled {};

/// What one kind of work has cost, over all threads.
struct Effort {
  double seconds = 0;  ///< Of processor time.
  std::int64_t solver_calls = 0;
};
using Efforts = std::map<std::string, Effort>;

/// Lets a limited number of threads compute at once. The next is the one with the least virtual time, which is its
/// processor time divided by its share (stride scheduling).
class Scheduler {
 public:
  explicit Scheduler(int at_once) : free_(at_once) {}
  /// Waits for a turn, and gives the thread's virtual time: one that was away does not get to catch up.
  double enter(double virtual_time, bool gives_one_back = false);
  void leave();
  void record(const std::string& activity, const Effort& effort);
  Efforts efforts() const;

 private:
  mutable std::mutex mutex_;
  Efforts efforts_;
  std::multimap<double, std::condition_variable*> waiting_;
  double clock_ = 0;
  int free_;
};

/// A thread's right to compute. Long work calls `checkpoint` often, so that it can be stopped and others get their
/// turn.
class Pace {
 public:
  /// Never stops and never waits.
  Pace() = default;
  Pace(Scheduler& scheduler, std::stop_token stop);
  ~Pace();
  Pace(const Pace&) = delete;
  Pace& operator=(const Pace&) = delete;

  const std::stop_token& stop() const { return stop_; }
  /// Gives way if the turn is used up, and says whether to stop.
  bool should_stop();
  void checkpoint() {
    if (should_stop()) throw Cancelled{};
  }

  /// How much of the processor it gets while others wait, relative to the usual 1.
  void set_share(double share) { share_ = share; }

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
  void enter(bool gives_one_back = false);
  void leave();
  void charge_turn();

  Scheduler* scheduler_ = nullptr;
  std::stop_token stop_;
  std::string activity_;
  double began_ = 0;
  std::int64_t solver_calls_ = 0;
  double share_ = 1;
  double virtual_time_ = 0;
  std::chrono::steady_clock::time_point turn_began_;
};

}  // namespace orcheck::inline support
