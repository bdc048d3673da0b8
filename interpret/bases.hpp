#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "interpret/evaluate.hpp"

// The three bases in one state, and what follows from them. A `claim` or `item` here is an index in `Knowledge`.

namespace orcheck::interpret {

/// The least set of literals that has some assumed ones and is closed under some rules.
class Closure {
 public:
  Closure(std::size_t atoms, std::vector<const Rule*> rules, const std::vector<Literal>& assumed = {});

  bool has(Literal literal) const { return entry(literal).held; }
  Status status(int atom) const;
  /// The rule that first gave the literal, so following premises always ends. Null if it is assumed or absent.
  const Rule* origin(Literal literal) const { return entry(literal).origin; }
  /// Whether a fact gives it, and not just a rule.
  bool is_fact(Literal literal) const { return origin(literal) != nullptr && origin(literal)->premises.empty(); }
  const std::vector<const Rule*>& rules() const { return rules_; }

 private:
  struct Entry {
    bool held = false;
    const Rule* origin = nullptr;
  };

  static std::size_t position(Literal literal) { return 2 * literal.atom + (literal.negated ? 1 : 0); }
  const Entry& entry(Literal literal) const { return entries_[position(literal)]; }

  std::vector<const Rule*> rules_;
  std::vector<Entry> entries_;
};

bool holds(const View& view, const Proviso& proviso);

/// The facts and rules whose guards are true, closed. `effective` is that of the view's context.
const Closure& base_of(const View& view, Base base);

/// What the universal rules alone, without the facts, derive from these claims.
Closure consequences(const View& view, const std::vector<Literal>& assumed);

/// Absent for a plain claim. Here `declared` is an index in `Model::claims`.
std::optional<int> find_claim(const Model& model, int declared, const std::vector<Value>& arguments);
/// The item that is named, or that of the claim that is named; -1 if the claim is ignored.
int find_item(const Model& model, bool is_item, int declared, const std::vector<Value>& arguments);
/// The atom of its base about which a `status` query asks.
int atom_of(const Model& model, const Expr& query, const std::vector<Value>& arguments);

/// An ignored claim, as atom -1 of `source` or `effective`, is `neither`.
Status status_in(const View& view, Base base, int atom);

bool item_asserts(const View& view, int claim);
bool item_supports(const View& view, int claim);
/// Its item is effectively positive and asserts it.
bool is_used(const View& view, int claim);
bool is_supported(const View& view, int claim);
bool is_reliable(const View& view, int claim);

/// Visits the contexts until `wanted` says yes, and gives that one. A model without a `context` has one, empty.
std::optional<std::vector<Value>> find_context(const View& view, const std::function<bool(const View&)>& wanted);

/// The two sides of `abstraction`.
struct Abstraction {
  Closure items;                  ///< What the inherited rules derive from the source facts.
  Closure claims;                 ///< What the universal rules derive from all that those facts mean.
  std::vector<Literal> unbacked;  ///< The literals of the first that are the item of nothing in the second.
};

Abstraction abstraction_in(const View& view);

/// Adds to the memory what the next state must know of this one.
void remember_state(const View& view, Memory& memory);
void remember_said(int item, Memory& memory);

}  // namespace orcheck::interpret
