#include "monitor/logged_history.hpp"

namespace orcheck::monitor {

LoggedHistory::LoggedHistory(const Model& model, const LoggedRun& logged) : run(logged), trace(model, logged) {
  if (model.is_timed()) clock_.emplace(logged);
}

void LoggedHistory::reach(int step) {
  step_ = step;
  if (clock_) clock_->reach(step);
}

Partial LoggedHistory::total(const Expr& query, const std::vector<Sought>& pattern, const Latest& ending,
                             const Latest& too_old) {
  const Latest since = later_of(ending, too_old);
  Unknown unknown = since.unknown;
  const Total sure = trace.total(pattern, since.possible, false, unknown);
  const Total possible = trace.total(pattern, since.sure, true, unknown);
  if (query.op == Expr::Op::count)
    return Partial(unknown, {sure.count, possible.unknown_terms > 0 ? Int::infinity() : possible.count});
  const bool only_grows = query.type.range.lo >= 0;
  if (possible.unknown_terms > 0 || (sure.count != possible.count && !only_grows)) return Partial(unknown);
  return Partial(unknown, {sure.sum, possible.sum});
}

Latest LoggedHistory::last_step(bool with_rejections) const {
  const int last = trace.last_step(with_rejections);
  return {last, last, last < 0 ? Unknown{} : happened(run.steps[last]).unknown};
}

Truth LoggedHistory::after_attempt(const std::function<Truth()>& ask) {
  trace.record(step_);
  const Truth answer = ask();
  trace.forget(step_);
  return answer;
}

std::optional<std::string> LoggedHistory::id_text(int id_type, Int id) const {
  return id < id_total(id_type) ? std::optional(run.ids[id_type][id.small()]) : std::nullopt;
}

}  // namespace orcheck::monitor
