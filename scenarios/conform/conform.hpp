#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "scenarios/conform/mismatch.hpp"
#include "scenarios/tally.hpp"

namespace orcheck::scenarios {

struct NamedRun {
  std::string name;
  Run run;
  std::shared_ptr<const Model> instance;  ///< The model, at the sizes of the run.
};

struct ConformPlan {
  std::string command;
  double answer_seconds = 0;
  std::vector<NamedRun> scenarios;
  int runs = 0;
  int steps = 0;
  std::uint64_t seed = 0;
};

/// How a scenario went, or the random runs as a whole.
struct Trial {
  std::string name;
  int planned = 1;
  int played = 0;
  std::vector<int> mismatches;  ///< Indices in `ConformReport::mismatches`.
};

struct ConformReport {
  Tally tally;
  Shortfall shortfall;  ///< It has no points until it is added.
  std::vector<Trial> scenarios;
  Trial random;
  std::uint64_t seed = 0;
  std::int64_t steps = 0;  ///< This and the next leave out what is played to cut a mismatch down.
  std::int64_t attempts = 0;
  std::vector<Mismatch> mismatches;
  std::optional<std::string> failure;    ///< How the program broke the protocol, and where.
  std::vector<std::string> last_errors;  ///< After a failure, the end of its standard error.
  std::vector<std::string> doubts;       ///< Why a pass would not mean much, as clauses without a full stop.
};

/// Plays the scenarios and then the random runs against the program, each up to its first mismatch.
/// The random runs are shared among the instances of the scenarios, or else are of `model`.
ConformReport conform(const std::shared_ptr<const Model>& model, const ConformPlan& plan);

/// With the doubts that follow from it.
void add_shortfall(const Model& model, Shortfall shortfall, ConformReport& report);

}  // namespace orcheck::scenarios
