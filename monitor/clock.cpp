#include "monitor/clock.hpp"

#include <algorithm>

namespace orcheck::monitor {

Clock::Clock(const LoggedRun& run) : run_(run), times_(run.steps.size(), Interval::everything()) {
  const auto own = [&](std::size_t step) { return run.steps[step].time; };
  Int latest = -Int::infinity();
  for (std::size_t step = 0; step < times_.size(); ++step) {
    times_[step].lo = own(step) ? Int(*own(step)) : step > 0 ? times_[step - 1].lo : -Int::infinity();
    if (own(step)) times_[step].hi = latest = std::max(latest, times_[step].lo);
  }
  for (std::size_t step = times_.size(); step-- > 1;) {
    times_[step - 1].lo = std::min(times_[step - 1].lo, times_[step].lo);
    times_[step - 1].hi = std::min(times_[step - 1].hi, times_[step].hi);
  }
}

Partial Clock::now() const {
  const std::optional<std::int64_t>& time = run_.steps[step_].time;
  return time ? Partial(Value{*time}) : Partial(Unknown{Unknown::Cause::time});
}

Latest Clock::outside(Int window) const {
  const Partial time = now();
  if (time.unknown) return {-1, step_, time.unknown};
  // Where the times are out of order, this step's own may be the wrong one.
  const auto last_up_to = [&](Int limit, Int Interval::*end) {
    return static_cast<int>(std::ranges::upper_bound(times_, limit - window, {}, end) - times_.begin()) - 1;
  };
  return {last_up_to(times_[step_].lo, &Interval::hi),
          std::min(step_, last_up_to(times_[step_].hi, &Interval::lo)),
          {Unknown::Cause::time}};
}

}  // namespace orcheck::monitor
