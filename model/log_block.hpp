#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/expression.hpp"

// The `log` blocks of a model, merged: how the calls and turns of a real log stand for its events.

namespace re2 {
class RE2;
}

namespace orcheck::inline model {

/// An expression over the JSON of one entry of a log. Its type is known only when it is read.
struct LogExpr {
  enum class Op {
    arguments,
    result,
    text,
    agent_text,
    variable,  ///< Of the `for` at `index`.
    none,
    boolean,  ///< This and the next three are spelled in `text`.
    number,
    string,
    symbol,
    list,
    member,    ///< The one named `text`.
    element,   ///< The one at `index`.
    fallback,  ///< `a else b else c`.
    each,      ///< `args[1]`, with the variable at `index` for each element of `args[0]`.
    record,    ///< Each argument is named in `keys`.
    keys,      ///< Of an object, as a list, like the next.
    values,
    cents,
    size,
    has,
    found,      ///< This and the next two have a `pattern`.
    found_all,  ///< `found` where a list is wanted.
    matches,
    comparison,
    negation,
    conjunction,
    disjunction,
  };

  Op op = Op::none;
  std::vector<LogExpr> args;
  std::string text;
  std::size_t index = 0;
  Compare compare = Compare::equal;
  std::shared_ptr<const re2::RE2> pattern;
  std::vector<std::string> keys;
};

/// A `call` or `user` line.
struct LogLine {
  Location location;
  std::vector<std::string> tools;  ///< Empty for a turn of the user.
  std::vector<LogExpr> loops;      ///< The list of each `for`, outermost first.
  std::optional<LogExpr> guard;
  int event = 0;
  std::vector<std::optional<LogExpr>> fields;  ///< One for each of the event's; absent if it is found by name.
};

/// A `failed` or `succeeded` line.
struct LogOutcome {
  std::vector<std::string> tools;  ///< Empty for all.
  bool failed = true;
  LogExpr condition;
  Location location;
};

/// An `ask` line. The variables of its operands are the authority's parameters.
struct LogAsk {
  int authority = 0;
  LogLine line;
};

struct LogBlock {
  std::vector<LogLine> lines;  ///< In the order written, like the next.
  std::vector<LogOutcome> outcomes;
  std::map<std::string, Location> ignored;
  std::vector<LogAsk> asks;
};

}  // namespace orcheck::inline model
