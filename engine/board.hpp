#pragma once

#include <exception>
#include <list>
#include <thread>

#include "base/turns.hpp"
#include "engine/search.hpp"

namespace orcheck {

/// Where the threads of a search meet: it holds the findings, and starts and ends the threads.
class Board {
 public:
  Board(int questions, Turns& turns) : entries_(questions), turns_(turns) {}

  void spawn(std::function<void(Pace&)> lane);
  /// Waits until every question is settled, every lane has ended, or `stop`. Rethrows a lane's fault.
  std::vector<Finding> finish(const std::stop_token& stop,
                              const std::function<void(const std::vector<Finding>&)>& on_progress);

  /// Whether nobody has an answer yet, not even a path that is still being polished.
  bool is_open(int question);
  bool has_open(const Problem& problem);
  int clear_depth(int question);
  void note_clear(int question, int depth);
  /// Says that a path is on its way. Only the first to say so gets `true`.
  bool claim(int question);
  /// Says that a proof is being re-checked, which is then not worth racing for a while.
  void expect_proof(int question);
  bool expects_proof(int question);
  /// With `settled`, it is the last word.
  void post(int question, const Finding& finding, bool settled);
  /// Waits this long, unless the problem is answered sooner, or nobody else is at work.
  void pause(std::chrono::milliseconds time, const Problem& problem, Pace& pace);

 private:
  struct Entry {
    Finding finding;
    bool claimed = false;
    bool settled = false;
    std::chrono::steady_clock::time_point proof_expected_until;
  };

  std::vector<Finding> findings() const;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::vector<Entry> entries_;
  Turns& turns_;
  std::stop_source stop_;
  std::exception_ptr fault_;
  bool out_of_memory_ = false;
  int running_ = 0;
  int pausing_ = 0;
  std::list<std::jthread> threads_;
};

}  // namespace orcheck
