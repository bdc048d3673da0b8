#pragma once

#include <map>
#include <optional>
#include <vector>

#include "model/model.hpp"

namespace orcheck::encode {

/// A variable, or a result of the operation, that a loop stores into.
struct LoopTarget {
  bool is_result = false;
  int index = 0;

  friend auto operator<=>(const LoopTarget&, const LoopTarget&) = default;
};

/// How the rounds of a loop share a target. Only for the first two may they read it, apart from in its own update.
struct Sharing {
  enum class Kind {
    own_key,     ///< Each has the entries with its id as key number `key`.
    own_member,  ///< Each adds or removes its own id.
    adds,        ///< What is never negative, as for the next.
    subtracts,
    joins,  ///< By `or`, or the union of sets.
    meets,  ///< By `and`, or the difference of sets.
    maximises,
    minimises,
    overwrites,
  };

  Kind kind = Kind::own_key;
  int key = 0;
};

bool has_verdict(const Statement& loop);
std::vector<LoopTarget> targets_of(const Statement& loop);

/// Nothing if a round may see what an earlier one has done.
std::optional<std::map<LoopTarget, Sharing>> sharing_in(const Model& model, const Statement& loop);

/// For each id type, whether its values are interchangeable. Ids have no literals and no order, so only a `for`
/// statement can tell them apart. A type counts as interchangeable only if each such loop plainly gives the same result
/// in any order.
std::vector<bool> interchangeable_ids(const Model& model);

}  // namespace orcheck::encode
