#pragma once

#include <vector>

#include "interpret/evaluate.hpp"

// Queries on the trace, answered by scanning it from the latest event backwards.

namespace orcheck::interpret {

/// A pattern whose operands have been evaluated.
struct BoundPattern {
  struct Alternative {
    const Match* match = nullptr;
    std::vector<Value> operands;  ///< One for each test.
  };
  std::vector<Alternative> alternatives;

  /// The first alternative that the event matches, if any.
  const Match* matching(const RecordedEvent& recorded) const;
};

BoundPattern bind_pattern(const View& view, Frame& frame, const Pattern& pattern);

/// The latest event that matches, among those strictly after the latest `since`. Null if there is none.
const RecordedEvent* latest_match(const Trace& trace, const BoundPattern& pattern, const BoundPattern& since = {});

/// All such events, latest first.
std::vector<const RecordedEvent*> all_matches(const Trace& trace, const BoundPattern& pattern,
                                              const BoundPattern& since = {});

/// The value of a `seen`, `count`, `sum`, `last` or `just`.
Value answer_query(const View& view, Frame& frame, const Expr& query);

}  // namespace orcheck::interpret
