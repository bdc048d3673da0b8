#include "support/cancellation.hpp"

#include <algorithm>
#include <csignal>
#include <ctime>

#include <array>
#include "support/failure.hpp"

namespace orcheck::inline support {

namespace {

constexpr int most_extra_turns = 1024;

std::atomic<bool> interrupted = false;
std::atomic<std::time_t> first_interrupt = 0;

/// One Ctrl-C can arrive twice, from the terminal and from a wrapper, so only a later one ends the program.
void on_interrupt(int /*signal*/) {
  const std::time_t now = std::time(nullptr);
  if (!interrupted.exchange(true)) {
    first_interrupt = now;
  } else if (first_interrupt != 0 && now - first_interrupt > 1) {
    std::signal(SIGINT, SIG_DFL);
    std::raise(SIGINT);
  }
}

}  // namespace

std::string sentence_for(Cutoff cutoff) {
  return std::array{"", "Time ran out.", "The check was interrupted.", "Memory ran out."}.at(static_cast<int>(cutoff));
}

void catch_interrupts() { std::signal(SIGINT, on_interrupt); }
bool is_interrupted() { return interrupted; }

Cancellation::Cancellation(double seconds, int threads_at_once)
    : seconds_(seconds),
      scheduler_(threads_at_once),
      watchdog_([=, this](const std::stop_token& dismissed) { watch(dismissed, threads_at_once); }) {}

Cancellation::Cancellation(Cancellation& whole, double seconds)
    : whole_(&whole),
      seconds_(seconds),
      scheduler_(0),
      watchdog_([this](const std::stop_token& dismissed) { watch(dismissed, 0); }) {}

void Cancellation::request(Cutoff cause) {
  Cutoff none = Cutoff::none;
  cause_.compare_exchange_strong(none, cause);
}

bool Cancellation::attempt(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const Cancelled&) {
    return false;
  } catch (const std::exception& error) {
    if (!is_lack_of_memory(error)) throw;
    request(Cutoff::memory);
    return false;
  }
}

void Cancellation::watch(const std::stop_token& dismissed, int threads_at_once) {
  const auto is_due = [&] {
    if (interrupted) request(Cutoff::interrupt);
    if (whole_ != nullptr && whole_->is_requested()) request(whole_->cause());
    if (seconds_left() <= 0) request(Cutoff::time);
    return is_requested();
  };
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any timer;
  while (!timer.wait_for(lock, dismissed, std::chrono::milliseconds(20), is_due)) {
    if (dismissed.stop_requested()) return;
  }
  stop_.request_stop();
  // A solver that does not stop keeps its turn, which must not hold up the report.
  for (int turn = 0; turn < std::min(threads_at_once, most_extra_turns); ++turn) scheduler_.leave();
  timer.wait_for(lock, dismissed, std::chrono::milliseconds(400), [] { return false; });
  grace_.request_stop();
}

}  // namespace orcheck::inline support
