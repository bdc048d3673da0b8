#include "interpret/queries.hpp"
#include "model/implicit.hpp"
#include "support/errors.hpp"

namespace orcheck::interpret {
namespace {

bool passes_tests(const BoundPattern::Alternative& alternative, const RecordedEvent& recorded) {
  const std::vector<Test>& tests = alternative.match->tests;
  for (std::size_t i = 0; i < tests.size(); ++i) {
    const Test& test = tests[i];
    if (!passes(test, recorded.fields[test.field], alternative.operands[i])) return false;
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

BoundPattern bind_boundary(const View& view, Frame& frame, const Pattern& since, Int window) {
  BoundPattern boundary = bind_pattern(view, frame, since);
  if (window > 0) boundary.too_old = time_in(view.model, view.cells) - window;
  return boundary;
}

const RecordedEvent* latest_event(const View& view, const Pattern& pattern) {
  const bool sees_all = sees_rejections(view.model, pattern);
  for (const RecordedEvent& recorded : view.trace) {
    if (sees_all || !view.model.events[recorded.event].is_rejection()) return &recorded;
  }
  return nullptr;
}

const RecordedEvent* latest_match(const Trace& trace, const BoundPattern& pattern, const BoundPattern& since) {
  if (pattern.alternatives.empty()) return nullptr;
  for (const RecordedEvent& recorded : trace) {
    if (since.cuts_at(recorded)) break;
    if (pattern.matching(recorded)) return &recorded;
  }
  return nullptr;
}

std::vector<const RecordedEvent*> all_matches(const Trace& trace, const BoundPattern& pattern,
                                              const BoundPattern& since) {
  std::vector<const RecordedEvent*> matches;
  for (const RecordedEvent& recorded : trace) {
    if (since.cuts_at(recorded)) break;
    if (pattern.matching(recorded)) matches.push_back(&recorded);
  }
  return matches;
}

Value answer_query(const View& view, Frame& frame, const Expr& query) {
  const BoundPattern pattern = bind_pattern(view, frame, query.pattern);
  const BoundPattern since = bind_boundary(view, frame, query.since, query.window);
  const auto field_of = [&](const RecordedEvent& recorded) {
    const Match& match = *pattern.matching(recorded);
    return part_at(recorded.fields[match.value_field], match.value_path);
  };
  switch (query.op) {
    case Expr::Op::seen: return {latest_match(view.trace, pattern, since) ? 1 : 0};
    case Expr::Op::count: return {std::ssize(all_matches(view.trace, pattern, since))};
    case Expr::Op::sum: {
      Int total = 0;
      for (const RecordedEvent* recorded : all_matches(view.trace, pattern, since)) {
        if (const Value term = field_of(*recorded); !term.is_none()) total += term.scalar;
      }
      return {total};
    }
    case Expr::Op::last: {
      const RecordedEvent* recorded = latest_match(view.trace, pattern, since);
      return recorded ? field_of(*recorded) : evaluate(view, frame, query.args[0]);
    }
    case Expr::Op::just: {
      const RecordedEvent* latest = latest_event(view, query.pattern);
      return {latest != nullptr && pattern.matching(*latest) ? 1 : 0};
    }
    default: throw InternalFault("this is no query");
  }
}

}  // namespace orcheck::interpret
