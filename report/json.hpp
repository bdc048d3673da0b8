#pragma once

#include <string>

#include "verify/results.hpp"

namespace orcheck {

/// The results as one line of JSON, with its line break.
std::string render_json(const Model& model, const CheckReport& report);
std::string render_json(const Model& old_model, const Model& new_model, const DiffReport& report);

}  // namespace orcheck
