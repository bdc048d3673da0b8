#pragma once

#include <string>

#include "interpret/explain/story.hpp"
#include "report/style.hpp"

namespace orcheck::report {

/// The starting values of what starts as `any`, then each step with its verdict and its changes, and the loop.
std::string trace_text(const Model& written, const interpret::Story& story, const Style& style);

/// The steps without their changes, and without the middle if there are very many.
std::string compact_trace_text(const Model& written, const interpret::Story& story, const Style& style);

/// One step with its fields and its context.
std::string move_text(const Model& model, const interpret::Story& story, std::size_t index);
/// One step with its verdict and its changes, on one line.
std::string step_summary(const Model& written, const interpret::Story& story, std::size_t index);

/// The trace and the remarks, with an empty line between them.
std::string story_text(const Model& model, const interpret::Story& story, const Style& style);

/// Each remark, followed by its `///` comment and its source line.
std::string remarks_text(const std::vector<interpret::Remark>& remarks, const Style& style);

/// The items with commas between them, on as many lines as they need.
std::string wrapped(const std::vector<std::string>& items, const std::string& indent);

}  // namespace orcheck::report
