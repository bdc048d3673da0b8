#pragma once

#include <string>
#include <utility>
#include <vector>

#include "verify/results.hpp"

// A report as one page that needs no other file and no network.

namespace orcheck::report {

/// The data of a part of the page.
std::string html_part(const Model& model, const verify::CheckReport& report);
std::string html_part(const Model& old_model, const Model& new_model, const verify::DiffReport& report);

/// `errors` are those of the models that could not be checked.
std::string html_page(const std::vector<std::string>& parts, const std::vector<Diagnostic>& errors);

}  // namespace orcheck::report
