#pragma once

#include <array>
#include <utility>

#include "solver/backends/backend.hpp"

namespace orcheck::engine {

enum class EngineChoice { automatic, bmc, k_induction, ic3 };

/// Each can be switched off, to measure it or to test that it changes no verdict.
struct Reductions {
  bool cone = true;
  bool symmetry = true;
  bool conjectures = true;
  bool simulation = true;
  bool splitting = true;
  bool equalities = true;
  bool predicates = true;
  bool arithmetic = true;
  bool freezing = true;
  bool ranks = true;
  bool automata = true;
};

constexpr std::array<std::pair<const char*, bool Reductions::*>, 11> reduction_names{{
    {"cone", &Reductions::cone},
    {"splitting", &Reductions::splitting},
    {"symmetry", &Reductions::symmetry},
    {"equalities", &Reductions::equalities},
    {"conjectures", &Reductions::conjectures},
    {"predicates", &Reductions::predicates},
    {"arithmetic", &Reductions::arithmetic},
    {"freezing", &Reductions::freezing},
    {"ranks", &Reductions::ranks},
    {"automata", &Reductions::automata},
    {"simulation", &Reductions::simulation},
}};

constexpr int greatest_depth = 10'000;

struct SearchOptions {
  EngineChoice engine = EngineChoice::automatic;
  Backend backend = Backend::automatic;
  int depth = 20;  ///< Bounds BMC and k-induction.
  int jobs = 2;
  Reductions reductions;
  /// Only whether the targets can be reached matters, and that is worth no more than a fixed amount of work.
  bool is_survey = false;
  /// The proofs are only guesses at another system's. They are not re-checked.
  bool seeks_lemmas = false;
  /// Each proof is an invariant, and none a k-induction.
  bool needs_invariants = false;
  /// Only the runs without a `wait` are searched, so only paths count.
  bool stops_time = false;
};

}  // namespace orcheck::engine
