#include "monitor/relations.hpp"

#include "interpret/cat_values.hpp"

namespace orcheck::monitor {

Relations::Relations(const Model& model) : model_(model) {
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
  if (expr.binder && expr.binder->type.kind == Type::Kind::id) ranges_over_ids_ = true;
  if (expr.op == Expr::Op::call) note_reads(model_.definitions[expr.index].body, nullptr);
  for_each_child(expr, [&](const Expr& child) { note_reads(child, pairs); });
}

std::vector<Truth> Relations::broken_by(const PartialEvaluator& evaluator, int step,
                                        std::vector<std::vector<int>>& blamed) const {
  const std::vector<CatCheck>& checks = model_.cat.checks;
  blamed.assign(checks.size(), {});
  const auto undecided = [&](Unknown why) { return std::vector<Truth>(checks.size(), Truth(why)); };
  if (checks.empty()) return {};
  if (ranges_over_ids_ && evaluator.outgrown()) return undecided(evaluator.outgrown());
  std::vector<int> steps;
  for (int event = 0; event < std::ssize(model_.events); ++event) {
    const std::vector<int>& more = evaluator.trace.steps_of(event);
    if (std::ssize(steps) + std::ssize(more) >= most_related_events) return undecided({Unknown::Cause::long_run});
    steps.insert(steps.end(), more.begin(), more.end());
  }
  std::ranges::sort(steps);
  steps.push_back(step);

  interpret::State before;
  interpret::State after;
  for (const int each : steps) {
    const LoggedStep& logged = evaluator.run.steps[each];
    if (!logged.is_certain) return undecided(happened(logged).unknown);
    interpret::RecordedEvent recorded{logged.event};
    for (int field = 0; field < std::ssize(logged.fields); ++field) {
      if (unknown_in(logged, field) && read_fields_.contains({logged.event, field}))
        return undecided(unknown_in(logged, field));
      recorded.fields.push_back(logged.fields[field].value);
    }
    before.trace = after.trace;
    after.trace.record(std::move(recorded));
  }
  const interpret::View earlier = interpret::view_of(model_, before);
  const interpret::View later = interpret::view_of(model_, after);
  std::vector<Truth> broken;
  for (std::size_t index = 0; index < checks.size(); ++index) {
    const interpret::Relation& violations = interpret::violations_in(later)[index];
    if (checks[index].negated || violations.empty()) {
      broken.emplace_back(checks[index].negated && violations.empty());
      continue;
    }
    const auto added = violations.latest_not_in(interpret::violations_in(earlier)[index]);
    broken.emplace_back(added.has_value());
    if (added) blamed[index] = {steps[added->second]};
    if (added && violations.rows() > 1) blamed[index].push_back(steps[added->first]);
  }
  return broken;
}

}  // namespace orcheck::monitor
