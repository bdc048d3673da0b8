#pragma once

#include <algorithm>
#include <iterator>

#include "tests/random/generator/dice.hpp"

// What the generator knows of the model that it is writing. It shares no code with the frontend, which it tests.

namespace orcheck::random {

/// A type as it is written, and its values.
struct Sort {
  enum class Kind { boolean, integer, symbol, id };

  Kind kind = Kind::boolean;
  std::string text = "bool";
  std::int64_t lo = 0;  ///< With `hi`, the range of an integer or the numbers of an id.
  std::int64_t hi = 1;
  std::vector<std::string> literals = {"false", "true"};  ///< None for an integer, and at most `none` for an id.
  std::string id_type;
  std::string element_text;  ///< Of a set.

  bool is_set() const { return !element_text.empty(); }
  bool is(Kind scalar) const { return kind == scalar && !is_set(); }
  bool has_none() const { return std::ranges::count(literals, "none") > 0; }
  bool is_wide() const { return hi - lo > 16; }
  std::int64_t size() const;
  Sort element() const;
};

Sort range_sort(std::int64_t lo, std::int64_t hi);
Sort set_of(Sort element);
Sort with_none(Sort sort);
Sort without_none(Sort sort);
/// Whether every value of `part` is one of `whole`.
bool fits(const Sort& part, const Sort& whole);
bool comparable(const Sort& a, const Sort& b);

/// A variable or a local.
struct Name {
  std::string text;
  Sort sort;
  std::vector<Sort> keys;
  bool writable = false;
  bool is_fixed = false;  ///< Never assigned, so a narrowing of it lasts.
};
using Names = std::vector<Name>;

/// Anything that takes parameters. Parameters of the same name have the same sort throughout a model.
struct Signature {
  std::string name;
  Names params;
};

struct DraftEvent : Signature {
  std::string keyword;  ///< `event`, `read`, `write` or `infer`.
  Names results;
  std::vector<std::string> clause_names;
  std::vector<std::string> faithful_checks;  ///< Statements that enforce its policy.

  Names fields() const;
};

struct DraftDefinition : Signature {
  bool is_integer = false;
  bool is_pure = false;  ///< Otherwise it reads the world and the trace.
};

/// A claim that an item means, for each value of the item's parameters and of `loops`.
struct Meaning {
  Signature item;
  Names loops;
  std::string claim;              ///< With its arguments.
  std::string asserted = "true";  ///< When the item asserts it.
};

struct Draft {
  Dice dice;
  bool uses_queries = false;
  bool bounds_trace = false;  ///< Guards limit how often each event is recorded.
  bool has_many_ids = false;  ///< Three to six, and used all over.
  bool folds_over_ids = false;
  bool needs_operation = false;
  int stages = 0;  ///< The world's `stage` counts up to this, which makes traces deep.

  std::vector<Sort> scalars;  ///< The small ones, fit for keys and binders.
  std::vector<Sort> sorts;    ///< Those, sets and wide integers.
  Names world, service, orchestrator, safeguard;
  std::vector<DraftEvent> events;
  std::vector<std::string> event_groups;  ///< Declared by `events`.
  std::vector<std::string> actions;       ///< What `enabled` may name.
  std::vector<DraftDefinition> definitions;
  std::vector<std::string> components;
  std::vector<Signature> claims, authorities;  ///< These claims are witnessed.

  // All empty in a model without knowledge.
  std::vector<Signature> universe;  ///< Every claim.
  std::vector<Signature> meant;     ///< Those that are not ignored.
  std::vector<Signature> items;     ///< The implicit ones too.
  std::vector<Meaning> meanings;
  Names context;

  int names_used = 0;

  std::string fresh(const std::string& prefix) { return prefix + std::to_string(names_used++); }
  Names params(int at_most, bool may_be_wide = false);
  std::vector<DraftEvent> operations() const;
};

/// What may be written at one place in the text.
struct Context {
  Draft& draft;
  Names names;
  bool sees_trace = false;
  bool sees_world = false;
  bool sees_spec = false;  ///< `reliable` and `granted`.
  bool in_property = false;
  bool in_else = false;
  bool in_attempt = false;  ///< A `check` or a `policy`.
  bool in_orchestrator = false;

  Dice& dice() const { return draft.dice; }
  bool sees_knowledge() const;
  Context reading(const Names& more) const;
  Context writing(const Names& more) const;
  Context primed(const Names& variables) const;
  Context without_queries() const;
};

Context blind_context(Draft& draft);
Context world_context(Draft& draft);
Context property_context(Draft& draft);

template <class T, class Predicate>
std::vector<T> filter(const std::vector<T>& items, Predicate keep) {
  std::vector<T> kept;
  std::ranges::copy_if(items, std::back_inserter(kept), keep);
  return kept;
}

/// Replaces each `$` by the next part. Unlike a function's arguments, the parts are evaluated in order, so the dice
/// roll the same with every compiler.
std::string fill(std::string_view form, std::initializer_list<std::string> parts);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string number(std::int64_t value);
/// `(a: A, b: B)`, or nothing.
std::string declare(const Names& params);
/// `name(a, b)`, or `name`.
std::string with_arguments(const std::string& name, const std::vector<std::string>& arguments);
/// The same with its own parameters for arguments.
std::string with_params(const Signature& signature);
/// The body inside a `for` for each variable.
std::string in_loops(const Names& variables, std::string body);
Names common_names(const Names& a, const Names& b);

}  // namespace orcheck::random
