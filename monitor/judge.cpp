#include "monitor/judge.hpp"

#include <boost/container/small_vector.hpp>

#include "monitor/handlers.hpp"

namespace orcheck::monitor {

Judge::Judge(const Rules& rules, const LoggedRun& run, Reads reads)
    : rules_(rules),
      run_(run),
      reads_(reads),
      history_(rules.model, run),
      beliefs_(rules.model),
      cat_monitor_(rules.model, rules.relations.causality(), run),
      safeguard_(rules.model, storage_, id_counts_),
      evaluator_{rules.model, history_, id_counts_, &beliefs_} {
  for (const IdType& type : rules.model.id_types) id_counts_.emplace_back(type.was_open ? 0 : type.size);
  if (!rules.by_safeguard) return;
  safeguard_.start();
  evaluator_.safeguard = &safeguard_;
}

void Judge::record(int step) {
  history_.trace.record(step);
  beliefs_.record(evaluator_, run_.steps[step]);
  const LoggedStep& logged = run_.steps[step];
  if (!rules_.by_safeguard || rules_.model.events[logged.event].safeguard_handlers.empty()) return;
  // A read that is answered after a later call may have taken place before that or after it.
  const Truth is_in_place =
      step > latest_handled_ ? Truth(true) : Truth(Unknown{Unknown::Cause::overlap, logged.event});
  history_.reach(step);
  const Truth happens = happened(logged) & is_in_place;
  run_handlers(evaluator_, safeguard_, logged, happens, !happens.is_true());
  latest_handled_ = std::max(latest_handled_, step);
}

void Judge::reach(int step) {
  const LoggedStep& logged = run_.steps[step];
  boost::container::small_vector<int, 8> answered;
  while (!awaited_.empty() && awaited_.begin()->first < logged.issued_at)
    answered.push_back(awaited_.extract(awaited_.begin()).value().second);
  std::ranges::sort(answered);
  for (const int read : answered) record(read);
  history_.reach(step);
  for (const Local& field : rules_.model.events[logged.event].fields) {
    if (unknown_in(logged, field.slot)) continue;
    for_each_scalar(field.type, logged.fields[field.slot].value, [this](const Type& type, Int scalar) {
      if (type.kind == Type::Kind::id) id_counts_[type.id_type] = std::max(id_counts_[type.id_type], scalar + 1);
    });
  }
  beliefs_.attend(evaluator_, logged);
}

std::vector<Violation> Judge::broken_checks(int step) {
  std::vector<std::vector<int>> blamed;
  const std::vector<Truth> broken = rules_.relations.broken_by(evaluator_, history_, cat_monitor_, step, blamed);
  std::vector<Violation> violations;
  for (std::size_t index = 0; index < broken.size(); ++index) {
    const CatCheck& check = rules_.model.cat.checks[index];
    const Truth is_so = happened(run_.steps[step]) & broken[index];
    if (is_so.is_false()) continue;
    violations.push_back({check.name.empty() ? std::string_view("cat") : check.name,
                          nullptr,
                          check.location,
                          is_so.unknown,
                          {.steps = {blamed[index].begin(), blamed[index].end()}}});
  }
  return violations;
}

std::vector<Violation> Judge::judge(int step, bool with_notes) {
  return violations_of(rules_, evaluator_, run_.steps[step], with_notes,
                       rules_.by_safeguard ? std::vector<Violation>() : broken_checks(step));
}

void Judge::pass(int step) {
  const LoggedStep& logged = run_.steps[step];
  if (!logged.executed) return;
  if (reads_ == Reads::once_answered && rules_.model.events[logged.event].kind == Event::Kind::read) {
    awaited_.emplace(logged.answered_at, step);
  } else {
    record(step);
  }
}

std::vector<int> Judge::awaited() const {
  std::vector<int> steps;
  for (const auto& entry : awaited_) steps.push_back(entry.second);
  return steps;
}

}  // namespace orcheck::monitor
