#include "report/json_parts.hpp"

namespace orcheck::report {

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json location_json(const Location& location) {
  if (!location.file) return nullptr;
  return {{"file", location.file->path}, {"line", location.line()}, {"column", location.column()}};
}

std::string with_remarks(std::string text, const interpret::Story& story) {
  for (const interpret::Remark& remark : story.remarks) text += "\n" + remark.text;
  return text;
}

}  // namespace orcheck::report
