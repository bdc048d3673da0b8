#pragma once

#include "tests/random/generator/generator.hpp"
#include "tests/random/reference/search.hpp"
#include "verify/check.hpp"

// What a gate in CI relies on beyond the verdicts. Each gives what is wrong.

namespace orcheck::random {

using Problems = std::vector<std::string>;

/// Those about steps that never happen, in a report that was not cut short.
Problems judge_warnings(const Model& model, const Reference& reference, const verify::CheckReport& report);

/// `--all`, and `expect refuted` at one of the clauses that fail.
Problems judge_clauses(const Model& model, const Reference& reference, verify::CheckOptions options);

struct DiffCounts {
  int compared = 0;
  int looser = 0;
  int lost = 0;
  int silent = 0;  ///< Without any difference or warning.
};

/// `diff` of the model and a copy with one slip.
Problems judge_diff(const RandomModel& source, std::uint64_t seed, int budget, const verify::CheckOptions& options,
                    DiffCounts& counts);

/// The same under `--every-size`, against random runs at sizes 1 to 3.
Problems judge_open_diff(const RandomModel& source, std::uint64_t seed, const verify::CheckOptions& options,
                         DiffCounts& counts);

}  // namespace orcheck::random
