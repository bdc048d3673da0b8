#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/run.hpp"
#include "scenarios/value_json.hpp"

// What a real safeguard is told about a run, and what it should answer. See docs/test.md.

namespace orcheck::scenarios {

/// The model's verdict on an attempt.
struct Expectation {
  bool accept = true;
  std::optional<ReasonKind> reason;  ///< The one that the model's safeguard gave; of an ideal one, the first.
  /// Those that a rejection may give, in order: the true ones, and `reason`. Empty if the attempt is accepted.
  std::vector<ReasonKind> reasons;
  std::vector<Location> reached;  ///< For a `Tally`.
};

struct Message {
  std::string line;                     ///< One JSON object, with its line break.
  int step = 0;                         ///< The step of the run that sends it, from 1; 0 for `start`.
  std::optional<Expectation> expected;  ///< Of an attempt, and of nothing else.
};

/// The messages of a run, which must replay. A faulty step leads to no state, and sends nothing.
std::vector<Message> messages_of(const Model& model, const Run& run);

struct Answer {
  bool accept = true;
  std::optional<ReasonKind> reason;
};

bool agrees(const Answer& answer, const Expectation& expected);

Json answer_json(const Answer& answer);
std::string answer_line(const Answer& answer);
/// These throw `Misfit`.
Answer answer_from(std::string_view line);
Json object_from(std::string_view line);

/// The start of a line that is not to be trusted, between backticks.
std::string excerpt(std::string_view line);

}  // namespace orcheck::scenarios
