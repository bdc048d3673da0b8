#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/certify/proof.hpp"
#include "solver/solver.hpp"

// What every engine is: a search of a transition system that can be paused. Its work is counted, and not timed, so it
// finds the same every time. To add one, implement `search`, and give it turns in `portfolio/`, which has its paths
// replayed and its proofs re-checked.

namespace orcheck::engine {

enum class Method { bmc, k_induction, ic3, simulation };
const char* name_of(Method method);

struct Counterexample {
  int target = 0;  ///< Index among the targets that were asked about.
  Path path;
};

/// If it has neither a path nor a proof, the engine has reached its limit or used up its work.
struct EngineResult {
  std::vector<Counterexample> counterexamples;
  std::optional<Proof> proof;  ///< That none of the targets can be reached. It has not been re-checked.
  int clear_depth = -1;        ///< No path of up to this many steps reaches any of them.
  bool is_out_of_work = false;
  bool has_given_up = false;  ///< More work would not help.
};

class Engine {
 public:
  static constexpr int no_limit = INT32_MAX;

  virtual ~Engine() = default;

  /// Goes on where it was, for about this much work in the units of `Solver::work`, and with paths of up to `limit`
  /// steps. The targets are all of a step or all of a state, except for random runs. From call to call they may become
  /// fewer, but no others.
  EngineResult run(std::span<const Target> targets, std::int64_t work, int limit = no_limit);

  virtual Method method() const = 0;
  virtual Backend backend() const = 0;

 private:
  /// May throw `OutOfWork` and `Undecidable`.
  virtual EngineResult search(std::span<const Target> targets, std::int64_t work, int limit) = 0;
  virtual int clear_depth() const { return -1; }
};

/// That one of them is reached.
Target any_of(Terms& terms, std::span<const Target> targets);

}  // namespace orcheck::engine
