#include "monitor/audit/telling.hpp"

#include <fmt/format.h>

#include "interpret/explain/evidence.hpp"
#include "monitor/words.hpp"
#include "support/words.hpp"

namespace orcheck::monitor {
namespace {

constexpr std::size_t most_remarks = 8;
constexpr std::size_t most_awaited = 4;

interpret::Remark remark_of(const Violation& violation) {
  interpret::Facts facts;
  for (const std::string& fact : violation.notes.facts) {
    if (std::ranges::find(facts, fact) == facts.end()) facts.push_back(fact);
  }
  const bool is_named = violation.clause != nullptr && !violation.clause->name.empty();
  const std::string clause = is_named ? "`" + violation.clause->name + "`" : quoted(violation.location);
  return {
      interpret::because(clause + (violation.given != nullptr ? (violation.unknown ? " may be reached" : " is reached")
                                   : violation.unknown        ? " is undecided"
                                                              : " fails"),
                         facts),
      violation.location, violation.clause != nullptr ? violation.clause->doc : ""};
}

}  // namespace

Telling tell_step(Judge& judge, int step, Unknown cause) {
  const PartialEvaluator& evaluator = judge.evaluator();
  Telling telling;
  std::map<Position, std::string> shown;
  std::set<int> events;
  for (const Violation& violation : judge.judge(step, true)) {
    if (violation.unknown != cause || telling.remarks.size() == most_remarks) continue;
    const interpret::Remark remark = remark_of(violation);
    if (std::ranges::count(telling.remarks, remark.text, &interpret::Remark::text) == 0)
      telling.remarks.push_back(remark);
    for (const Position each : violation.notes.steps) shown[each];
    events.insert(violation.notes.events.begin(), violation.notes.events.end());
  }
  const LoggedStep own = evaluator.history.step_at(step);
  std::size_t awaited = 0;
  for (const int read : judge.awaited()) {
    if (events.contains(evaluator.history.step_at(read).event) && awaited++ < most_awaited)
      shown[read] = fmt::format("issued together with call {}, which cannot rest on it", own.call);
  }
  shown[step] = own.executed ? "executed" : "refused";
  for (const auto& [each, note] : shown) {
    const LoggedStep logged = evaluator.history.step_at(each);
    telling.steps.push_back({std::max<std::int64_t>(logged.call, 0), logged_step_text(evaluator, logged), note});
  }
  return telling;
}

}  // namespace orcheck::monitor
