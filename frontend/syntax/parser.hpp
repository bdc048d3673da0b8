#pragma once

#include <memory>
#include <vector>

#include "frontend/diagnostics.hpp"
#include "frontend/syntax/syntax.hpp"

namespace orcheck::frontend {

/// The declarations of one file. If a mistake was reported, there are none.
std::vector<Node> parse(const std::shared_ptr<const SourceFile>& file, Diagnostics& diagnostics);

}  // namespace orcheck::frontend
