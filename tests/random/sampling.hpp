#pragma once

#include "tests/random/gates.hpp"
#include "tests/random/generator/generator.hpp"
#include "verify/check.hpp"

namespace orcheck::random {

struct SampleCounts {
  int models = 0;
  int ruled_out = 0;
  int with_run = 0;
  int undecided = 0;
  int met = 0;  ///< Of those with a run: the random runs have one too.

  void print() const;
  double percent_decided() const {
    return 100.0 * (ruled_out + with_run) / std::max(1, ruled_out + with_run + undecided);
  }
};

/// Holds what `check` says against random runs in the interpreter, for a model whose strings and delays no search can
/// go through. The runs also have strings that the checker did not come up with.
Problems judge_by_sampling(const RandomModel& source, std::uint64_t seed, int steps,
                           const verify::CheckOptions& options, SampleCounts& counts);

}  // namespace orcheck::random
