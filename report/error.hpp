#pragma once

#include <string>

#include "model/source.hpp"

namespace orcheck {

/// For each mistake: `file:line:column: error: ...`, the source line with the place marked, and the hint.
std::string render_error(const InputError& error, bool colour);

}  // namespace orcheck
