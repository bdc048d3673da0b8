#pragma once

#include <memory>
#include <vector>

#include "frontend/check/names.hpp"

namespace orcheck::frontend {

/// Merges and checks the `log` blocks among the declarations, if there are any. Every global must be resolved.
std::shared_ptr<const LogBlock> resolve_log(const std::vector<Node>& declarations, const Model& model,
                                            const Names& names, Diagnostics& diagnostics);

}  // namespace orcheck::frontend
