#include "monitor/relations.hpp"

#include "interpret/cat_values.hpp"

namespace orcheck::monitor {
namespace {

/// The interpreter's view of some steps, with and without the last.
class Traces {
 public:
  Traces(const Model& model, const LoggedRun& run, const std::vector<int>& steps) : model_(model), steps_(steps) {
    for (const int step : steps) {
      interpret::RecordedEvent recorded{run.steps[step].event};
      for (const Reading& field : run.steps[step].fields) recorded.fields.push_back(field.value);
      before_.trace = after_.trace;
      after_.trace.record(std::move(recorded));
    }
  }

  bool breaks(std::size_t check, std::vector<int>& blamed) const {
    const bool is_negated = model_.cat.checks[check].negated;
    const interpret::Relation& violations = interpret::violations_in(later_)[check];
    if (is_negated || violations.empty()) return is_negated && violations.empty();
    const auto added = violations.latest_not_in(interpret::violations_in(earlier_)[check]);
    if (added) blamed = {steps_[added->second]};
    if (added && violations.rows() > 1) blamed.push_back(steps_[added->first]);
    return added.has_value();
  }

 private:
  const Model& model_;
  const std::vector<int>& steps_;
  interpret::State before_;
  interpret::State after_;
  const interpret::View earlier_ = interpret::view_of(model_, before_);
  const interpret::View later_ = interpret::view_of(model_, after_);
};

}  // namespace

Relations::Relations(const Model& model) : model_(model), causality_(causality_of(model.cat)) {
  for (const CatNode& node : model.cat.nodes) {
    for (const Match& match : node.pattern) {
      for (const Test& test : match.tests) read_fields_.emplace(match.event, test.field);
    }
    for (const EventPairs& pairs : node.pairs) note_reads(pairs.holds, &pairs);
  }
}

/// Within a definition there are no `pairs`: its locals are its own.
void Relations::note_reads(const Expr& expr, const EventPairs* pairs) {
  if (expr.op == Expr::Op::local && pairs != nullptr) {
    const int of_first = static_cast<int>(model_.events[pairs->first].fields.size());
    read_fields_.insert(expr.index < of_first ? std::pair(pairs->first, expr.index)
                                              : std::pair(pairs->second, expr.index - of_first));
  }
  if (expr.binder && expr.collection() == nullptr) note_ids(expr.binder->type);
  if (expr.op == Expr::Op::call) note_reads(model_.definitions[expr.index].body, nullptr);
  for_each_child(expr, [&](const Expr& child) { note_reads(child, pairs); });
}

void Relations::note_ids(const Type& type) {
  ranges_over_ids_ = ranges_over_ids_ || type.is_id();
  if (type.is_id() && model_.id_types[type.id_type].was_open) open_type_ = {Unknown::Cause::other_ids, type.id_type};
  for (const Type& part : type.parts) note_ids(part);
}

Unknown Relations::lacks_of(const LoggedStep& step) const {
  if (!step.is_certain) return happened(step).unknown;
  for (int field = 0; field < std::ssize(step.fields); ++field) {
    if (unknown_in(step, field) && read_fields_.contains({step.event, field})) return unknown_in(step, field);
  }
  return {};
}

/// A read is recorded once it is answered, which may be after later calls.
void Relations::catch_up(LoggedHistory& history, CatMonitor& monitor) const {
  monitor.drop_from(history.trace.take_first_change());
  const int last = monitor.steps().empty() ? -1 : monitor.steps().back();
  std::vector<int> steps;
  for (int event = 0; event < std::ssize(model_.events); ++event) {
    if (model_.events[event].is_rejection()) continue;
    const std::vector<int>& more = history.trace.steps_of(event);
    steps.insert(steps.end(), std::ranges::upper_bound(more, last), more.end());
  }
  std::ranges::sort(steps);
  for (const int step : steps) monitor.push(step, lacks_of(history.run.steps[step]));
}

std::vector<Truth> Relations::broken_by(const PartialEvaluator& evaluator, LoggedHistory& history, CatMonitor& monitor,
                                        int step, std::vector<std::vector<int>>& blamed) const {
  const std::vector<CatCheck>& checks = model_.cat.checks;
  blamed.assign(checks.size(), {});
  if (checks.empty()) return {};
  catch_up(history, monitor);
  monitor.push(step, lacks_of(history.run.steps[step]));
  const std::vector<int>& steps = monitor.steps();
  const Unknown of_ids = open_type_ || !ranges_over_ids_ ? open_type_ : evaluator.outgrown();
  const Unknown lacks = of_ids ? of_ids : monitor.first_lack();

  std::optional<Traces> traces;
  std::vector<Truth> broken;
  for (const CatCheck& check : checks) {
    std::vector<int>& at_fault = blamed[broken.size()];
    const bool is_causal = causality_of(check, causality_).obstacle.empty();
    if (lacks || (!is_causal && std::ssize(steps) > most_related_events)) {
      broken.emplace_back(lacks ? lacks : Unknown{Unknown::Cause::long_run});
    } else if (is_causal && check.negated) {
      broken.emplace_back(!monitor.has_any_violation(check));
    } else if (is_causal) {
      const int other = monitor.violation(check);
      if (other >= 0) at_fault = {step, steps[other]};
      broken.emplace_back(other >= 0);
    } else {
      if (!traces) traces.emplace(model_, history.run, steps);
      broken.emplace_back(traces->breaks(broken.size(), at_fault));
    }
  }
  monitor.drop_from(step);
  return broken;
}

}  // namespace orcheck::monitor
