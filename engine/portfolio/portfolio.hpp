#pragma once

#include <exception>
#include <list>
#include <thread>

#include "engine/portfolio/results.hpp"
#include "support/task.hpp"

namespace orcheck::engine {

/// Starts and ends the threads of a search.
class Portfolio {
 public:
  Portfolio(const std::vector<Problem>& problems, const std::vector<Request>& requests, Cancellation& cancellation);

  Results& results() { return results_; }
  /// The job counts as work on the properties until it returns.
  void spawn(std::vector<Property> properties, std::function<void()> job);
  /// Waits until every question is settled, every worker has ended, or the cancellation. Rethrows a worker's fault.
  std::vector<SearchResult> finish(const std::function<void(const std::vector<SearchResult>&)>& on_progress);

 private:
  std::mutex mutex_;
  std::condition_variable_any changed_;
  Results results_;
  Cancellation& cancellation_;
  std::stop_source stop_;
  std::stop_source end_;  ///< Of the wait for results.
  std::exception_ptr fault_;
  int running_ = 0;
  std::list<std::jthread> threads_;
};

}  // namespace orcheck::engine
