#pragma once

#include <span>

#include "support/failure.hpp"
#include "support/process.hpp"
#include "support/serialise.hpp"

namespace orcheck::inline support {

struct Limits {
  double seconds = 0;
  int threads_at_once = 1;
};

/// What there is to report if the job gets no further, for this cause.
template <class Outcome>
using LastWord = std::function<Outcome(Cutoff)>;

class WorkerProcess {
 public:
  using Job = std::function<std::string(Cancellation&, const std::function<void(LastWord<std::string>)>&)>;

  /// The caller has no other threads, since the process is forked.
  WorkerProcess(const Limits& limits, const Job& job);
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;
  ~WorkerProcess() { end(Cutoff::none); }

  bool has_ended() const { return pipe_.fd < 0; }

  /// Waits a moment for the workers, and holds them to their limits. Says whether `other` has something to read.
  static bool attend(std::span<WorkerProcess* const> workers, int other = -1);

 protected:
  const std::string& latest();

 private:
  void receive();
  void enforce_limits();
  void end(Cutoff cause);

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double seconds_;
  Cutoff overdue_for_ = Cutoff::time;
  pid_t pid_ = 0;
  Descriptor pipe_;
  std::string received_;
  std::optional<std::string> latest_;
  std::optional<Failure> failure_;
};

/// A job in a process of its own. It is killed half a second after it should have stopped, and if it crashes for lack
/// of memory, what it has handed in still stands.
template <class Outcome>
class Worker : public WorkerProcess {
 public:
  /// A last word must own what it uses.
  using HandIn = std::function<void(LastWord<Outcome>)>;

  Worker(const Limits& limits, const std::function<Outcome(Cancellation&, const HandIn&)>& job)
      : WorkerProcess(limits, [&](Cancellation& cancellation, const auto& hand_in) {
          return serialised(job(cancellation, [&](const LastWord<Outcome>& word) {
            hand_in([word](Cutoff cutoff) { return serialised(word(cutoff)); });
          }));
        }) {}

  /// Waits for the job's result, or else its last word. Throws a `Failure` if it has neither, or if it threw.
  Outcome outcome() { return deserialised<Outcome>(latest()); }
};

}  // namespace orcheck::inline support
