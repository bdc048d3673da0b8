#pragma once

#include <memory>
#include <vector>

#include <functional>
#include <optional>
#include <span>
#include "interpret/comparison.hpp"
#include "interpret/outcome.hpp"
#include "model/cells.hpp"

namespace orcheck::interpret {

/// The locals, by slot. It grows as they are bound.
using Frame = std::vector<Value>;

void set_local(Frame& frame, int slot, Value value);

class Attempt;
struct StateCache;
struct ConstantFolding;

/// What an expression can see, apart from its locals. The state must not change while the view is in use.
struct View {
  const Model& model;
  const std::vector<Value>& cells;
  const Trace& trace;
  const Memory& memory;
  const std::vector<Value>* proposed = nullptr;       ///< What `x'` reads.
  const std::vector<GivenReason>* reasons = nullptr;  ///< What `rejected` reads.
  const std::vector<Value>* context = nullptr;        ///< Of the attempt.
  const Attempt* attempt = nullptr;                   ///< What `diagnosed` asks about.
  ConstantFolding* folding = nullptr;                 ///< Set where there is no state to read.
  /// What has been worked out about this state. It is made on first use, and later copies of the view share it.
  mutable std::shared_ptr<StateCache> cache;
};

inline View view_of(const Model& model, const State& state) { return {model, state.cells, state.trace, state.memory}; }

/// Binders write to the frame, above the slots that are in scope.
Value evaluate(const View& view, Frame& frame, const Expr& expr);
std::vector<Value> evaluate_all(const View& view, Frame& frame, const std::vector<Expr>& exprs);
bool holds(const View& view, Frame& frame, const Expr& condition);

/// There is none if it needs a state, a trace or a local beyond `frame`, or if it would take millions of steps.
std::optional<Value> evaluate_constant(const Model& model, const Expr& expr, std::span<const Value> frame = {});

/// Binds the variable to each element of the collection in turn, or without one to each value of its type, until
/// `wanted` says yes. Gives whether it did.
bool any_round(const View& view, Frame& frame, const Local& variable, const Expr* collection,
               const std::function<bool()>& wanted);
/// Visits each combination of rounds of these loops.
void for_each_round(const View& view, Frame& frame, std::span<const Loop> loops, const std::function<void()>& visit);
/// The value of an operation on sets, lists or records that needs all its arguments.
Value of_structures(const Expr& operation, std::vector<Value> arguments);

}  // namespace orcheck::interpret
