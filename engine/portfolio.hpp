#pragma once

#include <exception>
#include <list>
#include <thread>

#include "base/turns.hpp"
#include "engine/results.hpp"

namespace orcheck {

/// Starts and ends the threads of a search.
class Portfolio {
 public:
  Portfolio(const std::vector<Problem>& problems, const std::vector<Request>& requests, Turns& turns);

  Results& results() { return results_; }
  /// The job counts as work on the aims until it returns.
  void spawn(std::vector<Aim> aims, std::function<void(Pace&)> job);
  /// Waits until every question is settled, every worker has ended, or `stop`. Rethrows a worker's fault.
  std::vector<Finding> finish(const std::stop_token& stop,
                              const std::function<void(const std::vector<Finding>&)>& on_progress);

 private:
  std::vector<Finding> findings() const;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  Results results_;
  Turns& turns_;
  std::stop_source stop_;
  std::stop_source end_;  ///< Of the wait for results.
  std::exception_ptr fault_;
  std::atomic<bool> out_of_memory_ = false;
  int running_ = 0;
  std::list<std::jthread> threads_;
};

}  // namespace orcheck
