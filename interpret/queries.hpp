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

  Int too_old = -Int::infinity();  ///< Of a boundary: the latest time that is outside the window.

  /// The first alternative that the event matches, if any.
  const Match* matching(const RecordedEvent& recorded) const;
  /// Of a boundary: whether this event, and every earlier one, is left out.
  bool cuts_at(const RecordedEvent& recorded) const {
    return recorded.time <= too_old || matching(recorded) != nullptr;
  }
};

BoundPattern bind_pattern(const View& view, Frame& frame, const Pattern& pattern);
/// What follows `since` and `within`.
BoundPattern bind_boundary(const View& view, Frame& frame, const Pattern& since, Int window);
/// The latest event that a `just` with this pattern sees, or null.
const RecordedEvent* latest_event(const View& view, const Pattern& pattern);

/// The latest event that matches, among those after the boundary. Null if there is none.
const RecordedEvent* latest_match(const Trace& trace, const BoundPattern& pattern, const BoundPattern& since = {});

/// All such events, latest first.
std::vector<const RecordedEvent*> all_matches(const Trace& trace, const BoundPattern& pattern,
                                              const BoundPattern& since = {});

/// The value of a `seen`, `count`, `sum`, `last` or `just`.
Value answer_query(const View& view, Frame& frame, const Expr& query);

}  // namespace orcheck::interpret
