#pragma once

#include "scenarios/walk.hpp"

namespace orcheck::tools::cli {

/// Lets the user extend the walk, until `quit` or the end of standard input. `save` writes it to a file.
void interact(const Model& model, scenarios::Walk& walk, const std::function<void(const std::string&)>& save);

}  // namespace orcheck::tools::cli
