#pragma once

#include <string>

#include "support/source.hpp"

namespace orcheck::report {

/// For each mistake: `file:line:column: error: ...`, the source line with the place marked, and the hint.
std::string render_error(const InputError& error, bool colour);

}  // namespace orcheck::report
