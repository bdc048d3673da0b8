#include "support/task.hpp"

#include <ctime>
#include <utility>

namespace orcheck::inline support {

namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds turn_length{10};

thread_local Task::State current;

void take_turn(bool gives_one_back = false) {
  if (current.scheduler != nullptr)
    current.virtual_time = current.scheduler->enter(current.virtual_time, gives_one_back);
  current.turn_began = Clock::now();
}

void charge_turn() {
  current.virtual_time += std::chrono::duration<double>(Clock::now() - current.turn_began).count() / current.share;
}

void end_turn() {
  charge_turn();
  if (current.scheduler != nullptr) current.scheduler->leave();
}

}  // namespace

Task::Task(std::stop_token token, Scheduler* turns) : outer_(std::exchange(current, {std::move(token), turns})) {
  take_turn();
}

Task::~Task() {
  this_task::begin({});
  end_turn();
  current = std::move(outer_);
}

bool this_task::should_stop() {
  if (current.scheduler != nullptr && !current.stop.stop_requested() &&
      Clock::now() > current.turn_began + turn_length) {
    charge_turn();
    // The statistics are up to date even if this thread never ends.
    begin(std::string(current.activity));
    take_turn(true);
  }
  return current.stop.stop_requested();
}

const std::stop_token& this_task::stop() { return current.stop; }
void this_task::set_share(double share) { current.share = share; }
void this_task::count_solver_call() { ++current.solver_calls; }

void this_task::begin(std::string activity) {
  timespec used{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  const double now = static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) * 1e-9;
  if (current.scheduler != nullptr && !current.activity.empty())
    current.scheduler->record(current.activity, {now - current.began, current.solver_calls});
  current.activity = std::move(activity);
  current.began = now;
  current.solver_calls = 0;
}

void this_task::idle(const std::function<void()>& wait) {
  end_turn();
  try {
    const Task waiting(current.stop);
    wait();
  } catch (...) {
    take_turn();
    throw;
  }
  take_turn();
  checkpoint();
}

}  // namespace orcheck::inline support
