#pragma once

#include "interpret/evaluate.hpp"

// Statements.

namespace orcheck::interpret {

/// Runs the blocks of one step, one after another, on the same cells.
struct Executor {
  const Model& model;
  std::vector<Value>& cells;
  const Trace& trace;
  const Memory& memory;
  const Choose& choose;
  const std::vector<Local>* fields = nullptr;         ///< Of the operation, while its block writes the results.
  const std::vector<GivenReason>* reasons = nullptr;  ///< In the `else` of a call.
  std::optional<Fault> fault;                         ///< The first so far.

  View view() const { return {model, cells, trace, memory, nullptr, reasons}; }
  void run(const Block& block, Frame& frame);
};

void run_handlers(Executor& executor, const std::vector<Handler>& handlers, const std::vector<Value>& fields);

/// Adds an event to the state on which the executor works, and runs the safeguard's handlers. A rejection drops the
/// results.
void record(Executor& executor, State& state, int event, std::vector<Value> fields);

/// An `if` that a `check` came to.
struct Branching {
  const Statement* statement = nullptr;
  Frame frame;
  bool taken = false;
};

/// The verdict of a `check`. Each `if` on the way is added to `path`, if there is one.
Decision run_check(const View& view, const Check& check, Frame frame, std::vector<Branching>* path = nullptr);

struct Assessment;

/// The verdict of the safeguard, whether it has a `check`, is ideal, or neither.
Decision decide(const View& view, const Event& operation, const Frame& fields, const Assessment& assessment);

}  // namespace orcheck::interpret
