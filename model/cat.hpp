#pragma once

#include <string>
#include <vector>

#include "model/expression.hpp"

// The `cat` files of a model as one graph of sets and relations. Includes, functions and procedures are expanded.

namespace orcheck::inline model {

/// The pairs of a `first` and a `second` event for which `holds` is true. Its frame has the fields of the first, and
/// then those of the second.
struct EventPairs {
  int first = 0;
  int second = 0;
  Expr holds;
};

struct CatNode {
  enum class Op {
    nothing,     ///< The empty set or relation.
    all_events,  ///<
    matching,    ///< The events that match `pattern`, whose operands are constants.
    earlier,     ///< `po`.
    pairs,       ///< The union of `pairs`: a `same_f` or a `relation`.
    unite,       ///< This and the next three are of two sets or two relations, or of one.
    intersect,
    subtract,
    complement,
    sequence,
    product,
    inverse,
    closure,   ///< `r+`. `r*` and `r?` are spelled out, like `id` and the built-in functions.
    identity,  ///< `[S]`.
    domain,
    range,
    recursive,  ///< The least solution of `this = args[0]`.
  };

  Op op = Op::nothing;
  bool is_relation = false;
  /// Earlier nodes, except for that of `recursive`, so every cycle of the graph passes through one of those. Between
  /// two of them on a cycle, the number of negations is even: they can all be iterated together, from empty.
  std::vector<int> args;
  Pattern pattern;
  std::vector<EventPairs> pairs;
  std::string name;  ///< What the user calls it: a predefined name or that of a `let`. It may be empty.
  Location location;
};

struct CatCheck {
  enum class Test { empty, irreflexive, acyclic };

  Test test = Test::empty;
  bool negated = false;
  int node = 0;
  std::string name;  ///< After `as`; it may be empty, except for a flag.
  Location location;
};

struct Cat {
  std::vector<CatNode> nodes;
  std::vector<CatCheck> checks;
  std::vector<CatCheck> flags;
  std::vector<int> shown;  ///< The nodes that `show` names and `unshow` does not.
};

}  // namespace orcheck::inline model
