#pragma once

#include <optional>
#include <vector>

#include "interpret/evaluate.hpp"
#include "interpret/search.hpp"
#include "model/run.hpp"

// The plain reading of the language: it keeps the real trace and answers a query by scanning it.

namespace orcheck::interpret {

/// Whether a run may start with these cells: each is in its type and as declared, and every `initially` holds.
bool is_initial(const Model& model, const std::vector<Value>& cells);

/// Takes one step, or gives nothing if its guards fail. `choose` is asked once for each choice that is reached, in the
/// order of `Move::choices`; a fault does not cut the step short. Fields and choices must be in their types,
/// and an attempt needs a value for each of `Model::context`.
std::optional<Outcome> take_step(const Model& model, const State& state, int action, const std::vector<Value>& fields,
                                 const Choose& choose, const std::vector<Value>& context = {});

/// A state that is asked many questions: its bases and its `cat` violations are worked out once for them all. The
/// state must outlive it unchanged, and one thread uses it.
struct Moment {
  Moment(const Model& model, const State& viewed) : state(viewed), view(view_of(model, viewed)) {}

  const State& state;
  const View view;
};

std::optional<Outcome> take_step(const Moment& moment, int action, const std::vector<Value>& fields,
                                 const Choose& choose, const std::vector<Value>& context = {});

/// The same for a move that is not to be trusted. Throws `InternalFault` if a field, choice or context is outside its
/// type, or if the step does not use up the choices exactly.
std::optional<Outcome> take_move(const Model& model, const State& state, const Move& move);

/// The value of a property's condition in a state. `arguments` are for the parameters of a `progress`.
bool holds_in(const Model& model, const State& state, const Expr& condition, const std::vector<Value>& arguments = {});

/// Whether a run that ends in this state is a trace for the goal: it breaks `abstraction` or an `invariant`, fires a
/// `flag`, or reaches a `reachable`. Never so for the other kinds.
bool is_target(const Moment& moment, const Goal& goal);
inline bool is_target(const Model& model, const State& state, const Goal& goal) {
  return is_target(Moment(model, state), goal);
}

/// A parameter that is held at one value.
struct FixedArgument {
  int slot = 0;
  Value value;
};

/// Arguments with which the action passes its guards, if there are any.
std::optional<std::vector<Value>> enabling_arguments(const Model& model, const State& state, int action,
                                                     const std::vector<FixedArgument>& fixed = {});

inline bool is_enabled(const Model& model, const State& state, int action,
                       const std::vector<FixedArgument>& fixed = {}) {
  return enabling_arguments(model, state, action, fixed).has_value();
}

/// Whether the action's guard, and that of its event, hold for these fields.
bool passes_guards(const View& view, const Action& action, const std::vector<Value>& fields);

/// Searches for arguments that pass them.
std::optional<std::vector<Value>> find_arguments(const View& view, const Action& action,
                                                 const std::vector<FixedArgument>& fixed);

}  // namespace orcheck::interpret
