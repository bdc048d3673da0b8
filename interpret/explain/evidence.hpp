#pragma once

#include <string>
#include <vector>

#include "interpret/evaluate.hpp"

// Why an expression has its value, as facts that a reader can check against the steps of a run.

namespace orcheck::interpret {

/// Each is a clause without a full stop, such as `status[Order#1] is shipped`.
using Facts = std::vector<std::string>;

struct Evidence {
  bool value = false;
  /// The innermost part that has this value and settles the whole: the false conjunct, or the true disjunct.
  const Expr* decisive = nullptr;
  std::vector<std::string> bindings;  ///< Of the binders on the way to it, such as `o = Order#1`.
  std::vector<std::string> premises;  ///< The left sides of each `implies` on the way to it, quoted.
  Facts facts;
  Facts restated;  ///< What merely repeats that the premises are true and the decisive part has its value.
};

Evidence gather_evidence(const View& view, Frame frame, const Expr& condition);

/// The facts alone, for an expression of any type.
Facts facts_about(const View& view, Frame frame, const Expr& expr);

/// A sentence that makes the statement and gives the facts as its grounds, on lines of their own if they are long.
std::string because(const std::string& statement, const Facts& facts);

/// Such as "`x > 0` is false for o = Order#1, because x is 0.", after a lead such as "The invariant fails: ".
std::string verdict_sentence(const std::string& lead, const Evidence& evidence);

}  // namespace orcheck::interpret
