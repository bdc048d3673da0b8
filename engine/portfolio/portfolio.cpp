#include "engine/portfolio/portfolio.hpp"

#include <algorithm>
#include <utility>

#include "solver/solver.hpp"
#include "support/memory.hpp"

namespace orcheck::engine {

Portfolio::Portfolio(const std::vector<Problem>& problems, const std::vector<Request>& requests, Scheduler& scheduler)
    : results_(problems, requests, [this] { end_.request_stop(); }), scheduler_(scheduler) {}

void Portfolio::spawn(std::vector<Property> properties, std::function<void(Pace&)> job) {
  results_.begin_work(properties);
  const std::lock_guard lock(mutex_);
  if (stop_.stop_requested()) return;
  const auto run = [this, properties = std::move(properties), job = std::move(job)] {
    std::exception_ptr fault;
    bool out_of_memory = false;
    try {
      Pace pace(scheduler_, stop_.get_token());
      pace.checkpoint();
      job(pace);
      results_.end_work(properties);
    } catch (const Cancelled&) {
      // The findings so far stand.
    } catch (const Undecidable&) {
      results_.end_work(properties);
    } catch (...) {
      out_of_memory = caught_lack_of_memory();
      if (!out_of_memory) fault = std::current_exception();
    }
    if (out_of_memory) ++memory_shortages();
    const std::lock_guard ending(mutex_);
    if (!fault_) fault_ = fault;
    out_of_memory_ = out_of_memory_ || out_of_memory;
    --running_;
    changed_.notify_all();
  };
  try {
    threads_.emplace_back(run);
    ++running_;
  } catch (const std::exception&) {
    if (!caught_lack_of_memory()) throw;
    ++memory_shortages();
    out_of_memory_ = true;
  }
}

std::vector<SearchResult> Portfolio::search_results() const {
  std::vector<SearchResult> all = results_.search_results();
  for (SearchResult& found : all) found.out_of_memory = out_of_memory_;
  return all;
}

std::vector<SearchResult> Portfolio::finish(const std::stop_token& stop,
                                            const std::function<void(const std::vector<SearchResult>&)>& on_progress) {
  const std::stop_callback on_stop(stop, [this] { end_.request_stop(); });
  std::unique_lock lock(mutex_);
  const auto done = [this] { return fault_ || running_ == 0 || end_.stop_requested(); };
  const auto ended = [this] { return running_ == 0; };
  const auto report = [&] {
    try {
      if (!on_progress || fault_) return;
      const std::vector<SearchResult> so_far = search_results();
      lock.unlock();
      on_progress(so_far);
    } catch (const std::bad_alloc&) {
      // The workers must be waited for in any case.
    } catch (...) {
      if (!lock) lock.lock();
      fault_ = std::current_exception();
    }
    if (!lock) lock.lock();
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
  return search_results();
}

}  // namespace orcheck::engine
