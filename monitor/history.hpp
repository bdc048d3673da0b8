#pragma once

#include <functional>

#include "monitor/partial.hpp"

namespace orcheck::monitor {

/// An alternative of a pattern, with an operand for each of its tests.
struct Sought {
  const Match* match = nullptr;
  Partials operands;
};

// A history files the steps of a match in series. A test against a constant is made as a step is filed, an equality
// picks the series, and any other test takes a search through it.
inline bool has_fixed_operand(const Test& test) { return test.operand.op == Expr::Op::constant; }
inline bool names_series(const Test& test) { return test.compare == Compare::equal && !has_fixed_operand(test); }
inline bool is_searched(const Test& test) { return !names_series(test) && !has_fixed_operand(test); }

/// The last step that surely matches and the last that may.
struct Latest {
  Position sure = -1;
  Position possible = -1;
  Unknown unknown;  ///< Why they differ, or why there is an `until`.
  /// A match that took time may have taken place after any step up to here.
  Position until = -1;
  bool is_contested = false;  ///< An earlier match may have taken place after the last.
};

/// What queries are answered from: a whole log, or the run that a guard has seen so far.
class History {
 public:
  virtual ~History() = default;

  virtual LoggedStep step_at(Position position) const = 0;
  virtual Latest latest(const std::vector<Sought>& pattern) = 0;
  /// The `count` or `sum` of the matches that come after `ending` and after `too_old`.
  virtual Partial total(const Expr& query, const std::vector<Sought>& pattern, const Latest& ending,
                        const Latest& too_old) = 0;
  /// Of any event. It is `unknown` if another may be later.
  virtual Latest last_step(bool with_rejections) const = 0;
  /// Asks as if the attempt that is being judged were recorded.
  virtual Truth after_attempt(const std::function<Truth()>& ask) = 0;

  virtual Partial now() const = 0;
  /// The last step that is surely too old for the window, and the last that may be.
  virtual Latest outside(Int window) const = 0;

  /// Nothing for an id that the run has not had.
  virtual std::optional<std::string> id_text(int id_type, Int id) const = 0;
  /// How many ids of the type the run is known to have, now or later.
  virtual Int id_total(int id_type) const = 0;
};

/// The later of two ends of a query's reach.
inline Latest later_of(const Latest& ending, const Latest& too_old) {
  Latest since{std::max(ending.sure, too_old.sure), std::max(ending.possible, too_old.possible),
               too_old.possible > ending.possible ? too_old.unknown : ending.unknown};
  if (since.sure == since.possible) since.unknown = {};
  return since;
}

}  // namespace orcheck::monitor
