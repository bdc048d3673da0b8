#pragma once

#include <string>
#include <vector>

#include "verify/results.hpp"

// The results of `check` and `diff`, as text, as JSON, and as one page that needs no other file and no network.

namespace orcheck::report {

/// The results for a reader. It has no times, engines or solvers, so it is the same on every run.
std::string render_text(const Model& model, const verify::CheckReport& report, bool colour);
std::string render_text(const Model& old_model, const Model& new_model, const verify::DiffReport& report, bool colour);

std::string render_statistics(const verify::Statistics& statistics);

/// The results as one line of JSON, with its line break.
std::string render_json(const Model& model, const verify::CheckReport& report);
std::string render_json(const Model& old_model, const Model& new_model, const verify::DiffReport& report);

/// The data of a part of the page.
std::string html_part(const Model& model, const verify::CheckReport& report);
std::string html_part(const Model& old_model, const Model& new_model, const verify::DiffReport& report);

/// `errors` are those of the models that could not be checked.
std::string html_page(const std::vector<std::string>& parts, const std::vector<Diagnostic>& errors);

}  // namespace orcheck::report
