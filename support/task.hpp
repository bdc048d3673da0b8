#pragma once

#include "support/cancellation.hpp"

namespace orcheck::inline support {

/// While it lives, it is what `this_task` means on this thread.
class Task {
 public:
  /// One that only heeds the token. An empty token never stops it.
  explicit Task(std::stop_token token, Scheduler* turns = nullptr);
  /// One that also takes turns with the other tasks of the job.
  explicit Task(Cancellation& cancellation) : Task(cancellation.token(), &cancellation.scheduler()) {}
  ~Task();
  Task(const Task&) = delete;
  Task& operator=(const Task&) = delete;

  struct State {
    std::stop_token stop;
    Scheduler* scheduler = nullptr;
    std::string activity;
    double began = 0;  ///< The activity, in processor time.
    std::int64_t solver_calls = 0;
    double share = 1;
    double virtual_time = 0;
    std::chrono::steady_clock::time_point turn_began;
  };

 private:
  State outer_;
};

/// Outside a task, work never stops and never waits.
namespace this_task {

/// Gives way if the turn is used up, and says whether to stop.
bool should_stop();
/// Long work calls this often.
inline void checkpoint() {
  if (should_stop()) throw Cancelled{};
}
const std::stop_token& stop();

/// How much of the processor it gets while others wait, relative to the usual 1.
void set_share(double share);
/// Names the work from now on, for the statistics.
void begin(std::string activity);
void count_solver_call();

/// Runs something that only waits, without holding up the others.
void idle(const std::function<void()>& wait);

}  // namespace this_task

}  // namespace orcheck::inline support
