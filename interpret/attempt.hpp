#pragma once

#include <optional>
#include <vector>

#include "interpret/evaluate.hpp"

namespace orcheck::interpret {

/// What the `says` lines of an operation make of its fields.
struct Denotation {
  struct Row {
    const Saying* line = nullptr;
    Frame frame;
    int item = -1;  ///< Index in `Knowledge::items`; -1 for `says nothing`.
  };

  std::vector<Row> rows;  ///< Those that apply, for each value of their `for`s.
  bool defined = true;

  /// The item that is said, or -1.
  int item() const { return rows.size() == 1 ? rows.front().item : -1; }
};

Denotation denotation_of(const View& view, const Event& operation, const std::vector<Value>& fields);

/// An attempt as the safeguard and the specification see it. It reads the fields, context and proposed cells of the
/// outcome, and the state of `before`; all must outlive it.
class Attempt {
 public:
  Attempt(const View& before, int event, const Outcome& outcome);
  Attempt(const Attempt&) = delete;
  Attempt& operator=(const Attempt&) = delete;

  const Event& operation() const { return now_.model.events[event_]; }
  const std::vector<Value>& fields() const { return outcome_.fields; }
  const Denotation& denotation() const { return denotation_; }
  /// The state before it, with the proposed one and its context.
  const View& now() const { return now_; }
  /// The world and the trace that accepting it would give. No handler can change those, so none is run.
  const View& after() const;

 private:
  int event_;
  const Outcome& outcome_;
  View now_;
  Denotation denotation_;
  mutable Trace longer_trace_;
  mutable Memory longer_memory_;
  mutable std::optional<View> after_;
};

}  // namespace orcheck::interpret
