#pragma once

#include "monitor/partial_evaluator.hpp"
#include "monitor/safeguard_state.hpp"

namespace orcheck::monitor {

/// A `reject` that an attempt may reach, or with no statement the end of its checks.
struct Rejection {
  const Statement* statement = nullptr;
  Truth is_reached;
  Notes notes;
};

struct Verdict {
  Truth accepts = false;
  std::vector<Rejection> rejections;
};

/// Runs the handlers and checks of a model's own safeguard, one step at a time. The evaluator must have its `state`.
class Safeguard {
 public:
  explicit Safeguard(const Model& model) : state_(model) {}

  const SafeguardState& state() const { return state_; }
  Verdict check(const PartialEvaluator& evaluator, const LoggedStep& attempt, bool with_notes) const;
  /// After the step is recorded. Unless it surely `happens` here, it may do so any number of times.
  void handle(const PartialEvaluator& evaluator, const LoggedStep& step, Truth happens);

 private:
  SafeguardState state_;
};

}  // namespace orcheck::monitor
