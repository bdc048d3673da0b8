#include "verify/deadline.hpp"

#include <chrono>
#include <condition_variable>

namespace orcheck {

Deadline::Deadline(double seconds, const std::atomic<bool>* interrupt, int jobs)
    : turns_(jobs), watcher_([this, seconds, interrupt](const std::stop_token& dismissed) {
        const auto due = [&] { return (interrupt != nullptr && *interrupt) || seconds_passed() >= seconds; };
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any timer;
        while (!timer.wait_for(lock, dismissed, std::chrono::milliseconds(20), due)) {
          if (dismissed.stop_requested()) return;
        }
        source_.request_stop();
        timer.wait_for(lock, dismissed, std::chrono::milliseconds(800), [] { return false; });
        grace_.request_stop();
      }) {}

}  // namespace orcheck
