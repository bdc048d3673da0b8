#pragma once

#include <optional>
#include <vector>

#include "model/type.hpp"
#include "support/source.hpp"

// Expressions and statements, with every name resolved and every type known.
//
// Locals live in a frame of numbered slots. A declaration's fields or parameters are slots 0, 1, ... in order, and
// each `let`, `for` and binder inside it takes a slot above those that are in scope.

namespace orcheck::inline model {

struct Expr;

/// On sets, `less_equal` and `greater_equal` are inclusion. The right side of `matches` and `like` is a constant.
enum class Compare { equal, not_equal, less, less_equal, greater, greater_equal, in, not_in, matches, like };

inline bool is_ordering(Compare compare) { return compare >= Compare::less && compare <= Compare::greater_equal; }
inline bool is_membership(Compare compare) { return compare == Compare::in || compare == Compare::not_in; }
inline bool is_pattern_test(Compare compare) { return compare >= Compare::matches; }

/// The symbols of an ordered enum, lowest first. It is empty where integers or sets are compared.
using Order = std::vector<Int>;

struct Test;

struct Match {
  int event = 0;
  std::vector<Test> tests;
  int value_field = -1;  ///< The field that a `sum` or `last` reads.
  FieldPath value_path;
};

/// Alternatives, with `events` names expanded. Where several match one event, it still counts once.
using Pattern = std::vector<Match>;

/// A parameter, a field, or the variable of a binder or `for`.
struct Local {
  std::string name;
  Type type;
  int slot = 0;
};

enum class ReasonKind {
  missing_claim,
  stale_witness,
  missing_authority,
  forbidden_actuation,
  reliance_failure,
  invalid_message,
  unmet
};

enum class Base { universal, source, effective };

/// The values of `universal(C)` and its like are the first four of `Model::symbols`.
enum class Status { positive, negative, both, neither };

enum class Diagnosis {
  refuted_assertion,
  unsupported_assertion,
  extrapolation,
  source_universal_mismatch,
  refuted_source_contradictory_claim,
  spurious_support,
  source_support_gap,
  refuted_source,
  stale_source,
  added_hypothesis,
  unsupported_use,
};

struct Expr {
  enum class Op {
    constant,  ///< `value` or `text`: a scalar, a string or `none`.
    local,     ///< Slot `index`.
    variable,  ///< Variable `index`, with all its keys in `args`.
    proposed,  ///< The same, primed.
    context,   ///< Entry `index` of the attempt's context.
    // From here to `size`, they read only their arguments.
    call,  ///< Definition `index` of `args`, in a frame of its own.

    logical_not,
    logical_and,  ///< Of two or more `args`. A later one is evaluated only if it is needed, as for the next two.
    logical_or,
    implies,
    iff,
    conditional,
    forall,  ///< Of `args[0]`, over the type of `binder` or else the elements of `args[1]`. Several variables nest.
    exists,
    total,
    compare,

    negate,
    add,
    subtract,
    multiply,
    divide,  ///< `args[1]` is a positive `constant`, as for `modulo`.
    modulo,
    min,
    max,

    set_literal,
    set_union,  ///< Both sides are sets, as for `set_difference`: one element is wrapped in a `set_literal`.
    set_difference,
    set_intersection,
    record,
    field,  ///< Number `index` of `args[0]`.
    list_literal,
    concatenation,  ///< Of two lists: one element is wrapped in a `list_literal`.
    first,          ///< The default is `args[1]`.
    rest,
    size,

    seen,  ///< Of `pattern`, `since` and `window`, like the next four.
    count,
    sum,
    last,  ///< The default is `args[0]`.
    just,

    current,  ///< Claim `index` of `args`, like the next two.
    stale,
    reliable,
    status,     ///< In `base`, of claim `index` (or its item), or with `is_item` of that item, of `args`.
    diagnosed,  ///< Of claim `index` of `args`, as `diagnosis`.
    granted,    ///< Authority `index` of `args`.
    enabled,    ///< Whether one of `actions` passes its guards for some arguments.
    rejected,   ///< Whether the safeguard gave a `reason` of this kind.
  };

  Op op = Op::constant;
  Type type;
  Location location;
  std::vector<Expr> args;

  Int value;
  int index = 0;
  Compare compare = Compare::equal;
  ReasonKind reason = ReasonKind::unmet;
  Base base = Base::universal;
  bool is_item = false;
  Diagnosis diagnosis = Diagnosis::refuted_assertion;
  std::optional<Local> binder;
  Pattern pattern;
  Pattern since;  ///< Empty without `since`.
  std::vector<int> actions;
  std::string actions_name;  ///< What `enabled` has in its parentheses.
  Text text;
  Order order;  ///< Of `compare`, `min` and `max`.
  Int window;   ///< What follows `within`, or 0.

  Value constant() const { return {value, {}, text}; }
  /// Of a binder: null if it goes over a type.
  const Expr* collection() const { return args.size() > 1 ? &args[1] : nullptr; }
};

/// Whether the operation itself reads a state, a trace or an attempt, and not only its arguments and locals.
inline bool reads_run(Expr::Op op) {
  using enum Expr::Op;
  return op != constant && op != local && (op < call || op > size);
}

/// The event's field, compared with an operand that is evaluated in the frame of whoever asks.
struct Test {
  int field = 0;
  Compare compare = Compare::equal;
  Expr operand;
  FieldPath path;
  Order order;
};

/// Visits the arguments, and then the operands of the tests. The body of a definition is no child of its call.
template <class Visit>
void for_each_child(const Expr& expr, const Visit& visit) {
  for (const Expr& arg : expr.args) visit(arg);
  for (const Pattern* pattern : {&expr.pattern, &expr.since}) {
    for (const Match& match : *pattern) {
      for (const Test& test : match.tests) visit(test.operand);
    }
  }
}

/// A claim, item or authority, by its index, with arguments.
struct Ref {
  int index = 0;
  std::vector<Expr> args;
  bool is_item = false;  ///< Where an item is expected, a claim may stand for it.
};

struct Reason {
  ReasonKind kind = ReasonKind::unmet;
  Ref subject;                                         ///< Of the kinds that name a claim or an authority.
  Pattern by;                                          ///< Of `stale_witness`; empty without `by`.
  std::string clause;                                  ///< Of `unmet`.
  Diagnosis diagnosis = Diagnosis::refuted_assertion;  ///< Of `reliance_failure`.
};

/// A variable with some or all of its keys, or a result of the operation, or a field in one of these.
struct Place {
  bool is_result = false;
  int index = 0;  ///< Of the variable, or the result's slot.
  std::vector<Expr> keys;
  Location location;
  FieldPath path;  ///< It leads through no `none`, except after `writes`.
};

struct Statement;
using Block = std::vector<Statement>;

struct Statement {
  enum class Kind {
    assign,  ///< `place = value`, filling every entry that the keys leave open. `+=` and `-=` are spelled out.
    choose,  ///< `place = any`; with `has_condition`, `when value`, which reads the new value in the place.
    let,     ///< `local = value`.
    branch,  ///< `if value blocks[0] else blocks[1]`; both are always there.
    loop,    ///< `for local blocks[0]`; with `has_collection`, over the elements of `value`.
    either,  ///< One of `blocks`.
    accept,
    reject,  ///< With `reason`.
  };

  Kind kind = Kind::accept;
  Location location;
  Place place;
  Expr value;
  Local local;
  std::vector<Block> blocks;
  Reason reason;
  bool has_condition = false;
  bool has_collection = false;

  const Expr* collection() const { return has_collection ? &value : nullptr; }

  /// Whether it gives its `place` a value.
  bool stores() const { return kind == Kind::assign || kind == Kind::choose; }
};

/// A `for` around the lines of a policy.
struct Loop {
  Local variable;
  std::optional<Expr> over;  ///< Absent if it goes over the variable's type.

  const Expr* collection() const { return over ? &*over : nullptr; }
};

inline std::vector<Local> variables_of(const std::vector<Loop>& loops) {
  std::vector<Local> variables;
  for (const Loop& loop : loops) variables.push_back(loop.variable);
  return variables;
}

}  // namespace orcheck::inline model
