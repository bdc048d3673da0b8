#pragma once

#include <string>
#include <utility>
#include <vector>

#include "verify/results.hpp"

// A report as one page that needs no other file and no network.

namespace orcheck::report {

/// `errors` are those of the models that could not be checked.
std::string render_html(const std::vector<std::pair<const Model*, const verify::CheckReport*>>& checked,
                        const std::vector<Diagnostic>& errors);

std::string render_html(const Model& old_model, const Model& new_model, const verify::DiffReport& report);

}  // namespace orcheck::report
