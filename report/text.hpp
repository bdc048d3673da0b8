#pragma once

#include <string>

#include "verify/results.hpp"

namespace orcheck::report {

/// The results for a reader. It has no times, engines or solvers, so it is the same on every run.
std::string render_text(const Model& model, const verify::CheckReport& report, bool colour);
std::string render_text(const Model& old_model, const Model& new_model, const verify::DiffReport& report, bool colour);

}  // namespace orcheck::report
