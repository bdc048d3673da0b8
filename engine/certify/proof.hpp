#pragma once

#include <memory>
#include <span>
#include <variant>
#include <vector>

#include "solver/system.hpp"

namespace orcheck::engine {

/// Lemmas that hold in the initial states of a system, and that every step keeps where `base` and `assumed` hold.
struct InductiveInvariant {
  std::shared_ptr<const InductiveInvariant> base;
  std::vector<Term> assumed;  ///< Terms of the system, each of which has a proof of its own.

  Terms terms;
  std::vector<std::pair<Term, int>> variables;  ///< In `terms`, each with the number of the state variable that it is.
  std::vector<Term> lemmas;
};
using Invariant = std::shared_ptr<const InductiveInvariant>;

/// No run of fewer than `k` steps meets the condition, and no `k` steps that avoid it are followed by one that meets
/// it.
struct InductionDepth {
  int k = 0;
};

/// Why no run meets a condition. It holds nothing of the engine that found it. A null invariant is `true`.
using Proof = std::variant<Invariant, InductionDepth>;

/// Copies lemmas about the state of a slice, whose variables have these `numbers` in the whole system.
Invariant extended(Invariant base, std::vector<Term> assumed, const System& slice, std::span<const int> numbers,
                   std::span<const Term> lemmas);

}  // namespace orcheck::engine
