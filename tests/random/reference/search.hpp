#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "tests/random/reference/breaches.hpp"

namespace orcheck::random {

/// Whether the search found a run that breaks a goal, or reaches a `reachable`.
struct Finding {
  bool found = false;
  /// The length of the shortest such run. Of a `progress`, of the shortest found that ends by idling, if any.
  std::optional<int> depth;
};

struct Reference {
  bool has_initial_state = false;
  bool exhaustive = false;
  int depth = 0;                  ///< Every run of up to this many steps was seen.
  std::vector<Finding> findings;  ///< In the order of the goals, and then of the side goals.
  /// Whether an attempt is accepted without its certificate, or rejected with it (against Theorem 7).
  bool misjudges = false;
  /// Whether a certified attempt is rejected for one of the paper's reasons (against Theorem 6).
  bool blames_certified = false;
  std::set<Diagnosis> diagnosed;  ///< Those that hold of some attempt; only if they are asked for.
  /// This and the rest have the length of the shortest run with each.
  std::map<Breach, int> breaches;
  std::map<int, int> taken;             ///< By action.
  std::map<int, int> accepted;          ///< By operation.
  std::map<std::size_t, int> verdicts;  ///< By the offset of an `accept` or `reject`.
};

/// A breadth-first search in the interpreter alone, which ends after about `budget` steps.
Reference search(const Model& model, int budget, bool notes_diagnostics);

}  // namespace orcheck::random
