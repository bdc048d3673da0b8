#pragma once

#include "monitor/partial_evaluator.hpp"

// The locals and loops of a safeguard's blocks.

namespace orcheck::monitor {

inline void bind_local(Partials& frame, const Local& local, Partial value) {
  if (local.slot >= std::ssize(frame)) frame.resize(local.slot + 1);
  frame[local.slot] = std::move(value);
}

/// An id that the run has not had is bound as unknown, so that it stands for all such ids.
template <class Round>
void for_rounds(const PartialEvaluator& evaluator, Partials& frame, const Statement& loop, Round round) {
  evaluator.for_each(frame, loop.local, loop.collection(), [&](Truth is_there) {
    if (is_there.unknown) frame[loop.local.slot] = Partial(is_there.unknown);
    round(is_there);
    return true;
  });
  const Unknown more = loop.has_collection ? Unknown{} : evaluator.outnumbered(loop.local.type);
  if (!more) return;
  bind_local(frame, loop.local, Partial(more));
  round(Truth(more));
}

/// Whether the loop goes through ids that are in no list. A log does not show their order.
inline bool has_no_order(const Statement& loop) {
  return loop.local.type.holds(&Type::is_id) && !(loop.has_collection && loop.value.type.is_list());
}

inline Unknown order_of(const Statement& loop) { return {Unknown::Cause::order, loop.location.line()}; }

}  // namespace orcheck::monitor
