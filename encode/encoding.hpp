#pragma once

#include <optional>

#include "encode/coverage/coverage_data.hpp"
#include "encode/subgoals.hpp"
#include "encode/vocabulary.hpp"
#include "model/run.hpp"

namespace orcheck::encode {

/// A goal of the model, as something to reach. For `progress` it is the liveness condition instead.
struct Question {
  Target target;
  std::optional<Liveness> liveness;
  Symbolics arguments;
  std::vector<Subgoal> subgoals;  ///< The target is that one of them holds.
};

/// A model as a transition system. Transition `n` is action `n`.
struct Encoding {
  System system;
  std::vector<Question> questions;  ///< One for each goal that was asked for.
  std::vector<Guess> guesses;
  std::vector<Counter> counters;
  std::vector<Part> parts;
  std::vector<Wording> vocabulary;  ///< By state variable, if it was asked for.

  std::vector<Term> initially;  ///< One for each of the model's.
  Symbolics cells;
  std::vector<int> rest_fits;     ///< From `add_rest_of_strings`.
  std::vector<Symbolics> fields;  ///< By action, like the next two.
  std::vector<Symbolics> contexts;
  std::vector<std::vector<Choice>> choices;
  std::vector<CoverageData> coverage_data;        ///< By action, from `encode_for_coverage` only, like the next.
  std::vector<std::vector<Atom>> property_atoms;  ///< For each goal that was asked for.
};

Encoding encode(const Model& model, const std::vector<const Goal*>& goals, const EncodingOptions& options);

Encoding encode_for_coverage(const Model& model, const std::vector<const Goal*>& properties,
                             std::optional<int> horizon);

/// The run of the model that a path stands for. The path may go on with variables and inputs that were added later.
Run decode(const Encoding& encoding, const Question& question, const Path& path);

}  // namespace orcheck::encode
