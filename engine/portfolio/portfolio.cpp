#include "engine/portfolio/portfolio.hpp"

#include <algorithm>
#include <utility>

#include "solver/solver.hpp"

namespace orcheck::engine {

Portfolio::Portfolio(const std::vector<Problem>& problems, const std::vector<Request>& requests,
                     Cancellation& cancellation)
    : results_(problems, requests, [this] { end_.request_stop(); }), cancellation_(cancellation) {}

void Portfolio::spawn(std::vector<Property> properties, std::function<void()> job) {
  results_.begin_work(properties);
  const std::lock_guard lock(mutex_);
  if (stop_.stop_requested()) return;
  const auto run = [this, properties = std::move(properties), job = std::move(job)] {
    std::exception_ptr fault;
    try {
      const bool has_ended = cancellation_.attempt([&] {
        const Task task(stop_.get_token(), &cancellation_.scheduler());
        this_task::checkpoint();
        job();
      });
      if (has_ended) results_.end_work(properties);
    } catch (const Undecidable&) {
      results_.end_work(properties);
    } catch (...) {
      fault = std::current_exception();
    }
    const std::lock_guard ending(mutex_);
    if (!fault_) fault_ = fault;
    --running_;
    changed_.notify_all();
  };
  if (cancellation_.attempt([&] { threads_.emplace_back(run); })) ++running_;
}

std::vector<SearchResult> Portfolio::finish(const std::function<void(const std::vector<SearchResult>&)>& on_progress) {
  const std::stop_token stop = cancellation_.token();
  const std::stop_callback on_stop(stop, [this] { end_.request_stop(); });
  std::unique_lock lock(mutex_);
  const auto done = [this] { return fault_ || running_ == 0 || end_.stop_requested(); };
  const auto ended = [this] { return running_ == 0; };
  const auto report = [&] {
    if (!on_progress || fault_) return;
    std::exception_ptr fault;
    lock.unlock();
    try {
      cancellation_.attempt([&] { on_progress(results_.all()); });
    } catch (...) {
      fault = std::current_exception();  // The workers must be waited for in any case.
    }
    lock.lock();
    if (!fault_) fault_ = fault;
  };
  while (!changed_.wait_for(lock, end_.get_token(), std::chrono::milliseconds(250), done)) report();
  // Once time is up, the caller hears what is known before any solver is waited for.
  const bool was_stopped = stop.stop_requested();
  if (was_stopped) report();
  lock.unlock();
  stop_.request_stop();
  lock.lock();
  if (!was_stopped && !changed_.wait(lock, stop, ended)) report();
  changed_.wait(lock, ended);
  if (fault_) std::rethrow_exception(fault_);
  return results_.all();
}

}  // namespace orcheck::engine
