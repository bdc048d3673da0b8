#pragma once

#include "monitor/clock.hpp"
#include "monitor/trace_index.hpp"

namespace orcheck::monitor {

/// A run that is known whole, of which `trace` has the steps so far.
class LoggedHistory final : public History {
 public:
  LoggedHistory(const Model& model, const LoggedRun& logged);

  void reach(int step);

  LoggedStep step_at(Position position) const override { return run.steps[position]; }
  Latest latest(const std::vector<Sought>& pattern) override { return trace.latest(pattern); }
  Partial total(const Expr& query, const std::vector<Sought>& pattern, const Latest& ending,
                const Latest& too_old) override;
  Latest last_step(bool with_rejections) const override;
  Truth after_attempt(const std::function<Truth()>& ask) override;
  Partial now() const override { return clock_.value().now(); }
  Latest outside(Int window) const override { return clock_.value().outside(window); }
  std::optional<std::string> id_text(int id_type, Int id) const override;
  Int id_total(int id_type) const override { return std::ssize(run.ids[id_type]); }

  const LoggedRun& run;
  TraceIndex trace;

 private:
  std::optional<Clock> clock_;
  int step_ = 0;
};

}  // namespace orcheck::monitor
