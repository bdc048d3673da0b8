// Queries with `within`. Monitors keep the times of matches and not their ages, so a `wait` changes only the clock.
// A sum, or a count that matters beyond a few, would need every time. It is kept as a total that may fall whenever time
// passes, which only adds runs.
#include "encode/monitors/monitors.hpp"

namespace orcheck::encode {
namespace {

constexpr std::int64_t most_stamps = 32;

}  // namespace

/// Time never goes back, so a window has `k` matches exactly when the `k`th latest is in it.
std::optional<Answer> Monitors::by_stamps(const Query& query) {
  if (query.window == 0) return std::nullopt;
  if (history_ != nullptr) return history_->answer(query, value_type(model_, query));
  const auto is_recent = [&](int rank) {
    Query stamp{.kind = Query::Kind::stamp,
                .pattern = query.pattern,
                .since = query.since,
                .location = query.location,
                .rank = rank,
                .now = query.now};
    for (BoundMatch& match : stamp.pattern) std::tie(match.value_field, match.value_path) = std::pair(-1, FieldPath{});
    const Answer answer = read(stamp);
    return terms_.and_of(answer.found,
                         terms_.less(terms_.subtract(query.now, answer.value.scalar), terms_.number(query.window)));
  };
  if (query.kind == Query::Kind::seen) return Answer{is_recent(0)};
  if (query.kind == Query::Kind::last) {
    Query ever = query;
    ever.window = 0;
    return Answer{is_recent(0), read(ever).value};
  }
  if (query.kind != Query::Kind::count || query.enough > most_stamps) return std::nullopt;
  Term count = terms_.number(0);
  for (int rank = 0; rank < query.enough; ++rank) count = terms_.ite(is_recent(rank), terms_.number(rank + 1), count);
  return Answer{false_term, Symbolic::of(count)};
}

/// A match takes the place of the latest, and moves each other one down a rank.
Answer Monitors::stamped(const Monitor& monitor, const SymbolicEvent& occurrence) {
  const Query& query = monitor.query;
  const Answer later = query.rank == 0 ? Answer{true_term, Symbolic::of(query.now)} : monitor.rank_before;
  Answer next = choose(terms_, matches(terms_, query.pattern, occurrence), later, monitor.answer);
  next.found = terms_.and_of(next.found, !matches(terms_, query.since, occurrence));
  return next;
}

void Monitors::pass_time(Transition& transition) {
  for (const Monitor& monitor : monitors_) {
    if (monitor.query.window == 0 || !monitor.value) continue;
    // Terms of one sign can only bring a total nearer to 0 as they leave.
    const Term total = monitor.answer.value.scalar;
    const Interval range = monitor.type.range;
    const Term left = range.lo == 0   ? terms_.min(total, monitor.after_wait)
                      : range.hi == 0 ? terms_.max(total, monitor.after_wait)
                                      : monitor.after_wait;
    storage_.store(transition, *monitor.value, Symbolic::of(left));
  }
}

}  // namespace orcheck::encode
