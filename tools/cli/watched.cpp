#include "tools/cli/watched.hpp"

#include <sys/mman.h>

#include <future>
#include <thread>

#include "support/memory.hpp"
#include "support/source.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/process.hpp"

namespace orcheck::tools::cli {
namespace {

using Clock = std::chrono::steady_clock;

/// How long a job has to end once it should. The rest of a second is for the report, and for giving memory back.
constexpr std::chrono::milliseconds allowance{500};

/// Memory that the job cannot use up, and that is free again for the report.
class Reserve {
 public:
  Reserve() = default;
  Reserve(const Reserve&) = delete;
  Reserve& operator=(const Reserve&) = delete;
  ~Reserve() {
    if (start_ != MAP_FAILED) munmap(start_, size);
  }

 private:
  static constexpr std::size_t size = 4 << 20;
  void* start_ = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
};

Cutoff ending_of(std::future<void>& ended) {
  try {
    ended.get();
    return Cutoff::none;
  } catch (const std::bad_alloc&) {
    return Cutoff::memory;
  }
}

double seconds_since(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

Cutoff wait_for_cutoff(const std::future<void>& ended, const verify::CheckOptions& options, Clock::time_point start,
                       int lost) {
  while (ended.wait_for(std::chrono::milliseconds(20)) == std::future_status::timeout) {
    if (lost_threads() != lost) return Cutoff::memory;
    if (options.interrupt != nullptr && *options.interrupt) return Cutoff::interrupt;
    if (seconds_since(start) >= options.timeout_seconds) return Cutoff::time;
  }
  return Cutoff::none;
}

}  // namespace

std::string sentence_for(Cutoff cutoff) {
  if (cutoff == Cutoff::memory) return "Memory ran out.";
  return cutoff == Cutoff::interrupt ? "The check was interrupted." : "Time ran out.";
}

Cutoff watch(const verify::CheckOptions& options, std::function<void(const OptionsNow&)> job) {
  become_watcher();
  const Clock::time_point start = Clock::now();
  const OptionsNow now = [options, start] {
    verify::CheckOptions rest = options;
    rest.timeout_seconds -= seconds_since(start);
    return rest;
  };
  const auto task = std::make_shared<std::packaged_task<void()>>([job = std::move(job), now] {
    try {
      job(now);
    } catch (const InputError&) {
      throw;
    } catch (...) {
      // Only the thread that it happened on can tell.
      if (caught_lack_of_memory()) throw std::bad_alloc();
      throw;
    }
  });
  std::future<void> ended = task->get_future();
  const int lost = lost_threads();
  const Reserve reserve;
  std::thread thread;
  try {
    thread = std::thread([task] { (*task)(); });
  } catch (const std::system_error&) {
    (*task)();  // It may still get far enough to say what is unknown.
    return ending_of(ended);
  }

  const Cutoff cutoff = wait_for_cutoff(ended, options, start, lost);
  if (ended.wait_for(allowance) == std::future_status::ready) {
    thread.join();
    return ending_of(ended);
  }
  thread.detach();
  leave_thread_behind();
  ProgressLine::erase();
  return cutoff;
}

}  // namespace orcheck::tools::cli
