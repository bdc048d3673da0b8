#include "verify/deadline.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>

namespace orcheck::verify {
namespace {
constexpr int most_extra_turns = 1024;
}

Deadline::Deadline(double seconds, const std::atomic<bool>* interrupt, int jobs)
    : scheduler_(jobs), follower_([this, seconds, interrupt, jobs](const std::stop_token& dismissed) {
        const auto due = [&] {
          return (interrupt != nullptr && *interrupt) || has_lost_thread() || seconds_passed() >= seconds;
        };
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any timer;
        while (!timer.wait_for(lock, dismissed, std::chrono::milliseconds(20), due)) {
          if (dismissed.stop_requested()) return;
        }
        source_.request_stop();
        // A solver that does not stop keeps its turn, which must not hold up the report.
        for (int turn = 0; turn < std::min(jobs, most_extra_turns); ++turn) scheduler_.leave();
        timer.wait_for(lock, dismissed, std::chrono::milliseconds(400), [] { return false; });
        grace_.request_stop();
      }) {}

}  // namespace orcheck::verify
