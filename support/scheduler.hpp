#pragma once

#include <condition_variable>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>

namespace orcheck::inline support {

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

}  // namespace orcheck::inline support
