#pragma once

#include <string>

#include "verify/results.hpp"

namespace orcheck::report {

std::string render_statistics(const verify::Statistics& statistics);

}  // namespace orcheck::report
