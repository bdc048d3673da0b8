#pragma once

#include "monitor/partial_evaluator.hpp"

namespace orcheck::monitor {

/// A `reject` that an attempt may reach, or with no statement the end of its checks.
struct Rejection {
  const Statement* statement = nullptr;
  Truth is_reached;
  Notes notes;
  Partials arguments;  ///< Of its reason. They come with the notes.
};

struct Verdict {
  Truth accepts = false;
  std::vector<Rejection> rejections;
};

/// Runs the `check` blocks of a model's own safeguard, whose variables the evaluator must have.
Verdict run_checks(const PartialEvaluator& evaluator, const LoggedStep& attempt, bool with_notes);

}  // namespace orcheck::monitor
