#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "model/expression.hpp"

// The knowledge layer, spelled out for every value of each parameter and `for` variable.

namespace orcheck::inline model {

/// A guard, with the values of the locals that it may read.
struct Proviso {
  std::shared_ptr<const Expr> condition;
  std::vector<Value> frame;
  Location location;  ///< The line that it guards.
};

/// `derives conclusion from hypotheses`, as indices in `Knowledge::claims`. No hypothesis is listed twice.
struct Derivation {
  int conclusion = 0;
  std::vector<int> hypotheses;
  Location location;
};

/// A claim with values for its parameters.
struct ClaimInstance {
  int claim = 0;
  std::vector<Value> args;
  int item = -1;  ///< Index in `Knowledge::items`; -1 if it is ignored.
  /// Its item asserts it where one of these holds. Without `asserts` lines that is one that always does.
  std::vector<Proviso> asserted;
  std::vector<Proviso> supported;
};

struct ItemInstance {
  int item = -1;  ///< Index in `Model::items`; -1 for the implicit item of `claims[0]`.
  std::vector<Value> args;
  std::vector<int> claims;  ///< Those that it means.
  std::vector<Derivation> derivations;
};

struct Literal {
  int atom = 0;  ///< Index in `Knowledge::claims` for the universal base, and in `Knowledge::items` for the others.
  bool negated = false;

  friend bool operator==(const Literal&, const Literal&) = default;
};

/// A fact is a rule without premises.
struct Rule {
  enum class Origin {
    written,
    holds_when,  ///< One of the two facts that it is short for.
    witnessed,   ///< The default fact of a witnessed claim. Its guard is `seen(W)`.
    said,        ///< The default fact of `effective`. It has no guard: it holds once a recorded event said the item.
    inherited,   ///< A universal rule, with items for claims.
  };

  Origin origin = Origin::written;
  std::vector<Literal> premises;
  Literal conclusion;
  Proviso guard;
};

struct Knowledge {
  std::vector<ClaimInstance> claims;
  std::vector<ItemInstance> items;
  std::array<std::vector<Rule>, 3> bases;
  /// A declaration or line that is about an open type, if any is. All this is then spelled out for only a few of its
  /// ids, and shows no more than how the layer is built.
  std::optional<Location> sampled_at;

  const std::vector<Rule>& rules(Base base) const { return bases.at(static_cast<std::size_t>(base)); }
};

}  // namespace orcheck::inline model
