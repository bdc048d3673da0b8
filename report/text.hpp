#pragma once

#include <string>

#include "verify/results.hpp"

namespace orcheck {

/// The results for a reader. It has no times, engines or solvers, so it is the same on every run.
std::string render_text(const Model& model, const CheckReport& report, bool colour);
std::string render_text(const Model& old_model, const Model& new_model, const DiffReport& report, bool colour);

}  // namespace orcheck
