#pragma once

#include <array>

#include "tests/random/gates.hpp"

namespace orcheck::random {

struct SizeCounts {
  int models = 0;
  int too_wide = 0;  ///< Models that are input errors once their ids are open.
  int ruled_out = 0;
  int with_run = 0;
  int undecided = 0;
  int holding = 0;                ///< Of the undecided: those that hold at each size that was searched.
  std::array<int, 5> searched{};  ///< By size from 1: the models that the reference search could take.
  std::array<int, 5> first_run_at{};

  void print() const;
  double percent_decided() const {
    return 100.0 * (ruled_out + with_run) / std::max(1, ruled_out + with_run + undecided);
  }
};

/// Holds what `check --every-size` says against the reference search at sizes 1 to 5.
Problems judge_every_size(const RandomModel& source, int budget, verify::CheckOptions options, SizeCounts& counts);

}  // namespace orcheck::random
