#pragma once

#include "interpret/explain/story.hpp"
#include "scenarios/value_json.hpp"

// What the JSON of several commands has in common.

namespace orcheck::report {

inline Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

/// Null if it is in no file.
inline Json location_json(const Location& location) {
  if (!location.file) return nullptr;
  return {{"file", location.file->path}, {"line", location.line()}, {"column", location.column()}};
}

/// The text, and each remark of the story on a further line.
inline std::string with_remarks(std::string text, const interpret::Story& story) {
  for (const interpret::Remark& remark : story.remarks) text += "\n" + remark.text;
  return text;
}

}  // namespace orcheck::report
