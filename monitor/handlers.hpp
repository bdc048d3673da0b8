#pragma once

#include "monitor/partial_evaluator.hpp"
#include "monitor/variables.hpp"

namespace orcheck::monitor {

struct Handling {
  bool loses = false;                ///< Less is known than before.
  const Statement* fault = nullptr;  ///< The first that stores a value outside its type.
};

/// Runs the safeguard's handlers for a step that is recorded. A change that only perhaps `happens` leaves both values
/// possible.
Handling run_handlers(PartialEvaluator evaluator, Variables& variables, const LoggedStep& step, Truth happens,
                      bool may_repeat);

void for_each_store(const Block& block, const std::function<void(const Statement&)>& visit);
/// Itself, or in a definition that it calls.
bool reads_variable(const Model& model, const Expr& expr, int variable);

}  // namespace orcheck::monitor
