#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

#include "interpret/state.hpp"
#include "model/model.hpp"

// What goes into a step and what comes out of it. Pointers lead into the model.

namespace orcheck::interpret {

/// Supplies the next choice: any value of the type. An `either` of n blocks asks for one of the integers 0..n-1.
using Choose = std::function<Value(const Type&)>;

/// A store of a value outside the type of its place, or an `any when` that no value passes.
struct Fault {
  const Statement* statement = nullptr;
  std::vector<Value> keys;
  Value value;
};

/// A reason for a rejection, with its arguments evaluated.
struct GivenReason {
  ReasonKind kind = ReasonKind::unmet;
  int subject = 0;  ///< The claim or authority, for the kinds that name one.
  std::vector<Value> arguments;
  std::string clause;                                  ///< Of `unmet`.
  Diagnosis diagnosis = Diagnosis::refuted_assertion;  ///< Of `reliance_failure`.
};

/// What the safeguard made of an attempt.
struct Decision {
  bool accepted = true;
  std::vector<GivenReason> reasons;      ///< At most one from a `check`; every true one from an ideal safeguard.
  const Statement* statement = nullptr;  ///< The `accept` or `reject` that was reached, if any.
  std::vector<Value> frame;              ///< The locals of the `check` at that statement.
};

struct Outcome {
  State next;                   ///< No state of the model if the step is faulty.
  std::optional<Fault> fault;   ///< The first one that counts.
  std::vector<Value> fields;    ///< With the results as the operation left them.
  std::vector<Value> context;   ///< Of an attempt.
  std::vector<Value> proposed;  ///< Of an attempt: the cells as the operation's block left them.
  Decision decision;            ///< Anything but an attempt is accepted.
  /// The obligations that this step breaks, whether or not the model lists them. `completeness` is one.
  std::vector<Goal::Kind> broken;

  bool faulty() const { return fault.has_value(); }
  bool breaks(Goal::Kind obligation) const { return std::ranges::find(broken, obligation) != broken.end(); }
};

}  // namespace orcheck::interpret
