#pragma once

#include "interpret/explain/story.hpp"
#include "scenarios/conform/protocol.hpp"

namespace orcheck::scenarios {

/// A run whose last step is an attempt that the program judges otherwise than the model.
struct Mismatch {
  interpret::Story story;
  Answer answer;
  Expectation expected;
  std::string found_in;  ///< The first run that showed it, such as `scenario refund_twice`.
  int count = 1;         ///< How many runs did.
};

/// Says what the program answered, and what the model says and why.
Mismatch tell_mismatch(const Model& model, const Run& run, const Answer& answer, const Expectation& expected);

}  // namespace orcheck::scenarios
