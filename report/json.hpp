#pragma once

#include <string>

#include "verify/results.hpp"

namespace orcheck::report {

/// The results as one line of JSON, with its line break.
std::string render_json(const Model& model, const verify::CheckReport& report);
std::string render_json(const Model& old_model, const Model& new_model, const verify::DiffReport& report);

}  // namespace orcheck::report
