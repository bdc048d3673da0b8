#include "interpret/queries.hpp"
#include "support/errors.hpp"

namespace orcheck::interpret {
namespace {

bool passes_tests(const BoundPattern::Alternative& alternative, const RecordedEvent& recorded) {
  const std::vector<Test>& tests = alternative.match->tests;
  for (std::size_t i = 0; i < tests.size(); ++i) {
    const Test& test = tests[i];
    if (!compare_values(test.compare, recorded.fields[test.field], alternative.operands[i],
                        test.operand.type.is_set())) {
      return false;
    }
  }
  return true;
}

}  // namespace

const Match* BoundPattern::matching(const RecordedEvent& recorded) const {
  for (const Alternative& alternative : alternatives) {
    if (alternative.match->event == recorded.event && passes_tests(alternative, recorded)) return alternative.match;
  }
  return nullptr;
}

BoundPattern bind_pattern(const View& view, Frame& frame, const Pattern& pattern) {
  BoundPattern bound;
  for (const Match& match : pattern) {
    BoundPattern::Alternative alternative{&match};
    for (const Test& test : match.tests) alternative.operands.push_back(evaluate(view, frame, test.operand));
    bound.alternatives.push_back(std::move(alternative));
  }
  return bound;
}

const RecordedEvent* latest_match(const Trace& trace, const BoundPattern& pattern, const BoundPattern& since) {
  if (pattern.alternatives.empty()) return nullptr;
  for (const RecordedEvent& recorded : trace) {
    if (since.matching(recorded)) break;
    if (pattern.matching(recorded)) return &recorded;
  }
  return nullptr;
}

std::vector<const RecordedEvent*> all_matches(const Trace& trace, const BoundPattern& pattern,
                                              const BoundPattern& since) {
  std::vector<const RecordedEvent*> matches;
  for (const RecordedEvent& recorded : trace) {
    if (since.matching(recorded)) break;
    if (pattern.matching(recorded)) matches.push_back(&recorded);
  }
  return matches;
}

Value answer_query(const View& view, Frame& frame, const Expr& query) {
  const BoundPattern pattern = bind_pattern(view, frame, query.pattern);
  const BoundPattern since = bind_pattern(view, frame, query.since);
  const auto field_of = [&](const RecordedEvent& recorded) {
    return recorded.fields[pattern.matching(recorded)->value_field];
  };
  switch (query.op) {
    case Expr::Op::seen: return {latest_match(view.trace, pattern, since) ? 1 : 0};
    case Expr::Op::count: return {std::ssize(all_matches(view.trace, pattern, since))};
    case Expr::Op::sum: {
      Int total = 0;
      for (const RecordedEvent* recorded : all_matches(view.trace, pattern, since)) total += field_of(*recorded).scalar;
      return {total};
    }
    case Expr::Op::last: {
      const RecordedEvent* recorded = latest_match(view.trace, pattern, since);
      return recorded ? field_of(*recorded) : evaluate(view, frame, query.args[0]);
    }
    case Expr::Op::just: {
      if (view.trace.empty()) return {0};
      const RecordedEvent& latest = *view.trace.begin();
      return {pattern.matching(latest) && !since.matching(latest) ? 1 : 0};
    }
    default: throw InternalFault("this is no query");
  }
}

}  // namespace orcheck::interpret
