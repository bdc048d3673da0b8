#pragma once

#include "interpret/explain/story.hpp"
#include "scenarios/value_json.hpp"

// What the JSON of several commands has in common.

namespace orcheck::report {

Json text_or_null(const std::string& text);
/// Null if it is in no file.
Json location_json(const Location& location);
/// The text, and each remark of the story on a further line.
std::string with_remarks(std::string text, const interpret::Story& story);

}  // namespace orcheck::report
