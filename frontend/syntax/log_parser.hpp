#pragma once

#include "frontend/syntax/parse_state.hpp"

namespace orcheck::frontend {

/// Whether a `log` block starts at `next`. If so, its node is left on the state's stack.
bool parse_log_block(ParseState& state, Cursor& next);

}  // namespace orcheck::frontend
