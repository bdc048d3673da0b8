#pragma once

#include "interpret/evaluate.hpp"
#include "interpret/interpreter.hpp"

namespace orcheck::interpret {

/// Whether the action's guard, and that of its event, hold for these fields.
bool passes_guards(const View& view, const Action& action, const std::vector<Value>& fields);

/// Searches for arguments that pass them.
std::optional<std::vector<Value>> find_arguments(const View& view, const Action& action,
                                                 const std::vector<FixedArgument>& fixed);

}  // namespace orcheck::interpret
