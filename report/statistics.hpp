#pragma once

#include <string>

#include "verify/results.hpp"

namespace orcheck {

std::string render_statistics(const Statistics& statistics);

}  // namespace orcheck
