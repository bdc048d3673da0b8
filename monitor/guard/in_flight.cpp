#include "monitor/guard/in_flight.hpp"

#include "model/compare/equality.hpp"
#include "monitor/handlers.hpp"

namespace orcheck::monitor::guard {
namespace {

constexpr int passes_before_widening = 4;
constexpr int most_sequences = 2'000;

/// Bounds a number's new value by its old one plus `shift`, or else by `level`.
struct Drift {
  static Interval nothing() { return {Int::infinity(), -Int::infinity()}; }

  Interval shift = nothing();
  Interval level = nothing();

  friend bool operator==(const Drift&, const Drift&) = default;
};

Drift drift_of(const PartialEvaluator& evaluator, Partials& frame, const Expr& expr, const Place& place) {
  using enum Expr::Op;
  const auto is_own = [&](const Expr& part) { return reads_variable(evaluator.model, part, place.index); };
  const auto of = [&](const Expr& part) { return drift_of(evaluator, frame, part, place); };
  if (expr.op == variable && expr.index == place.index && same(expr.args, place.keys)) return {.shift = {0, 0}};
  if (expr.op == conditional) {
    const Truth condition = evaluator.holds(frame, expr.args[0]);
    if (!condition.unknown) return of(expr.args[condition.value ? 1 : 2]);
    const Drift then = of(expr.args[1]);
    const Drift otherwise = of(expr.args[2]);
    return {hull(then.shift, otherwise.shift), hull(then.level, otherwise.level)};
  }
  if (expr.op == add || expr.op == subtract || expr.op == min || expr.op == max) {
    const int own = expr.op == subtract || is_own(expr.args[0]) ? 0 : 1;
    Interval other = evaluator.value(frame, expr.args[1 - own]).range();
    if (is_own(expr.args[own]) && (other.is_finite() || expr.op == min || expr.op == max)) {
      Drift drift = of(expr.args[own]);
      if (expr.op == subtract) other = Interval{0, 0} - other;
      if (expr.op == min) drift.level.lo = std::min(drift.level.lo, other.lo);
      if (expr.op == max) drift.level.hi = std::max(drift.level.hi, other.hi);
      return expr.op == min || expr.op == max ? drift : Drift{drift.shift + other, drift.level + other};
    }
  }
  return {.level = evaluator.value(frame, expr).range()};
}

/// A write that may happen.
struct Effect {
  Write change;
  std::optional<Drift> drift;  ///< In place of its value.

  friend bool operator==(const Effect& a, const Effect& b) {
    return a.change.statement == b.change.statement && a.change.keys == b.change.keys &&
           a.change.may_repeat == b.change.may_repeat && a.drift == b.drift &&
           (a.drift || a.change.value == b.change.value);
  }
};

/// Collects the writes of handlers, and makes none.
class Effects final : public Variables {
 public:
  Effects(PartialEvaluator evaluator, const Variables& variables, Unknown why, std::vector<Effect>& found)
      : evaluator_(evaluator), variables_(variables), why_(why), found_(found) {
    evaluator_.safeguard = this;
  }

  Partial read(int variable, const Partials& keys) const override { return variables_.read(variable, keys); }

  bool write(const Write& change) override {
    const Variable& variable = evaluator_.model.variables[change.variable];
    Effect& effect = found_.emplace_back(Effect{change});
    effect.change.happens = Truth(why_);
    const bool is_one_entry = change.keys.size() == variable.keys.size() && !first_unknown(change.keys) &&
                              (change.keys.empty() || change.keys.front().value != generic_id);
    if (variable.type.kind == Type::Kind::integer && !variable.type.optional && is_one_entry && !change.may_repeat &&
        change.statement->kind == Statement::Kind::assign)
      effect.drift = drift_of(evaluator_, *change.frame, change.statement->value, change.statement->place);
    return false;
  }

 private:
  PartialEvaluator evaluator_;
  const Variables& variables_;
  Unknown why_;
  std::vector<Effect>& found_;
};

/// In any order, a number ends no higher than the highest level plus all that is added to it.
void apply(const Model& model, const std::vector<Effect>& effects, Variables& variables) {
  std::map<std::pair<int, std::vector<Value>>, std::pair<const Write*, Drift>> drifts;
  for (const auto& [change, drift] : effects) {
    if (!drift) {
      variables.write(change);
      continue;
    }
    Drift& all = drifts.try_emplace({change.variable, values_of(change.keys)}, &change, Drift{.shift = {0, 0}})
                     .first->second.second;
    all = {all.shift + hull(drift->shift, {0, 0}), hull(all.level, drift->level)};
  }
  for (const auto& [place, all] : drifts) {
    Write change = *all.first;
    const Interval reached =
        hull(variables.read(change.variable, change.keys).range(), all.second.level) + all.second.shift;
    change.value = Partial(change.happens.unknown, meet(reached, model.variables[change.variable].type.range));
    variables.write(change);
  }
}

bool has_handlers(const Model& model, const Pending& pending) {
  return !model.events[pending.step.event].safeguard_handlers.empty();
}
std::int64_t message_of(const Pending& pending) { return pending.position / positions_per_message; }

}  // namespace

void widen_for_calls_in_flight(LiveRun& run, bool coming_last) {
  LiveHistory& history = run.history;
  const Interval present = history.times;
  const std::size_t mark = run.storage.journal.size();
  std::vector<Effect> before;
  for (int pass = 0;; ++pass) {
    std::vector<Effect> effects;
    for (const Pending& each : history.pending) {
      if (each.may_come_last != coming_last || !has_handlers(run.evaluator.model, each)) continue;
      history.times = {each.step.time.value(), std::max(present.hi, Int(run.counters().time))};
      history.viewpoint = each.position;
      const Races::View view(run.races, each.step.event, message_of(each));
      Effects collector(run.evaluator, view, {Unknown::Cause::in_flight, each.step.event}, effects);
      run_handlers(run.evaluator, collector, each.step, true, !each.step.is_certain);
    }
    history.times = present;
    history.viewpoint.reset();
    if (pass < passes_before_widening) {
      if (effects == before) return;
      run.storage.undo_to(mark);
      apply(run.evaluator.model, effects, run.variables);
      before = std::move(effects);
      continue;
    }
    bool loses = false;
    std::vector<Effect> unmatched = before;
    for (Effect& effect : effects) {
      // Only what has not come to rest is given up.
      if (const auto old = std::ranges::find(unmatched, effect); old != unmatched.end()) {
        unmatched.erase(old);
        continue;
      }
      effect.change.may_repeat = true;
      effect.change.value = Partial(effect.change.happens.unknown);
      loses |= run.variables.write(effect.change);
    }
    if (!loses) return;
  }
}

bool holds_in_every_order(LiveRun& run, const std::function<bool()>& holds) {
  std::vector<const Pending*> left;
  for (const Pending& each : run.history.pending) {
    if (each.may_come_last && has_handlers(run.evaluator.model, each)) left.push_back(&each);
  }
  int sequences = 0;
  const std::function<bool()> holds_from_here = [&] {
    if (++sequences > most_sequences || !holds()) return false;

    for (const Pending*& next : left) {
      if (next == nullptr) continue;
      const Pending& each = *std::exchange(next, nullptr);
      const bool does_hold = run.storage.tentatively([&] {
        Races::View view(run.races, each.step.event, message_of(each));
        run.handle(each.position, each.step, happened(each.step), view);
        return holds_from_here();
      });
      next = &each;
      if (!does_hold) return false;
    }
    return true;
  };
  return !left.empty() && holds_from_here();
}

}  // namespace orcheck::monitor::guard
