#pragma once

#include "frontend/diagnostics.hpp"
#include "frontend/syntax.hpp"

namespace orcheck::frontend {

/// Reports each construct under `node` that parses, but that `Model` cannot yet hold: items, knowledge bases, contexts,
/// messages and `cat`. The resolver never meets one.
void report_unsupported(const Node& node, Diagnostics& diagnostics);

}  // namespace orcheck::frontend
