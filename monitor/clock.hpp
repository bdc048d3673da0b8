#pragma once

#include "monitor/history.hpp"

namespace orcheck::monitor {

/// The times of a run's steps, as far as the log has them. They lie between those of their neighbours.
class Clock {
 public:
  explicit Clock(const LoggedRun& run);

  void reach(int step) { step_ = step; }
  Partial now() const;
  /// The last step that is surely too old for the window, and the last that may be.
  Latest outside(Int window) const;

 private:
  const LoggedRun& run_;
  std::vector<Interval> times_;  ///< By step. Both ends ascend.
  int step_ = 0;
};

}  // namespace orcheck::monitor
