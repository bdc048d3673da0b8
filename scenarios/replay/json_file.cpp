#include "scenarios/replay/json_file.hpp"

#include <fmt/core.h>

#include <sstream>

#include "frontend/source_file.hpp"
#include "frontend/syntax/stray_text.hpp"
#include "support/json_syntax.hpp"
#include "support/letters.hpp"

namespace orcheck::scenarios {
namespace {

/// Copying or printing a value recurses as deeply as it nests.
constexpr int deepest = 200;

/// Where each key and each value begins, as far as the text is JSON.
std::vector<const char*> parts_of(const std::shared_ptr<const SourceFile>& source) {
  const std::string& text = source->text;
  std::vector<const char*> parts;
  try {
    for (const char* at = text.data();;) at = skip_json({at, text.data() + text.size()}, deepest, &parts);
  } catch (const JsonSyntaxError& error) {
    if (error.wanted != JsonSyntaxError::Wanted::less_depth) return parts;
    const std::size_t at = error.at - text.data();
    throw InputError({source, at, at + 1}, fmt::format("this is nested too deeply: the limit is {} levels", deepest));
  }
}

/// Counts the keys and values that are written before `part`, and gives whether it is in `json`.
bool count_up_to(const Json& json, const Json& part, std::size_t& count) {
  if (&json == &part) return true;
  ++count;
  if (!json.is_structured()) return false;
  for (const Json& child : json) {
    count += json.is_object() ? 1 : 0;
    if (count_up_to(child, part, count)) return true;
  }
  return false;
}

/// The parser's complaint, without its code, its place and its copy of the input.
std::string complaint(const Json::exception& error) {
  std::string text = error.what();
  const std::size_t dash = text.find(" - ");
  text.erase(0, dash != std::string::npos ? dash + 3 : text.find("] ") + 2);
  return text.substr(0, text.find("; last read"));
}

InputError not_json(const std::shared_ptr<const SourceFile>& source, std::size_t at, const Json::exception& error) {
  const std::string_view rest = std::string_view(source->text).substr(at);
  if (const auto stray = frontend::stray_at(rest, frontend::Notation::json)) {
    return {{source, at, at + stray->length}, stray->message, stray->hint};
  }
  const char* hint = starts_with_any(rest, {"'", "True", "False", "None", "TRUE", "FALSE", "NULL"})
                         ? "JSON has double quotes, and true, false and null in lower case"
                     : starts_with_any(rest, {"//", "/*", "#"}) ? "JSON has no comments"
                                                                : "";
  return {{source, at, at + 1}, "this is not JSON: " + complaint(error), hint};
}

const char* noun_of(Json::value_t type) {
  switch (type) {
    case Json::value_t::object: return "an object";
    case Json::value_t::array: return "an array";
    case Json::value_t::string: return "a string";
    case Json::value_t::boolean: return "true or false";
    default: return "a whole number from 0";
  }
}

}  // namespace

JsonFile::JsonFile(const std::string& path) : source_(frontend::Sources().read(path)) {
  parts_of(source_);
  std::istringstream stream(source_->text);
  while (!(stream >> std::ws).eof()) {
    try {
      stream >> values_.emplace_back();
    } catch (const Json::exception& error) {
      const bool ended = stream.eof();
      const std::size_t at = ended ? source_->text.find_last_not_of(" \t\n") : std::size_t(stream.tellg()) - 1;
      throw not_json(source_, at, error);
    }
  }
  if (values_.empty()) throw InputError({source_, 0, 0}, "the file is empty");
}

InputError JsonFile::error(const Json& part, std::string message, std::string hint) const {
  std::size_t count = 0;
  const bool found = std::ranges::any_of(values_, [&](const Json& value) { return count_up_to(value, part, count); });
  const std::size_t at = found ? parts_of(source_).at(count) - source_->text.data() : 0;
  return {{source_, at, at + 1}, std::move(message), std::move(hint)};
}

const Json* JsonFile::optional(const Json& object, const std::string& key, Json::value_t type) const {
  if (!object.is_object()) throw error(object, "this must be an object");
  const auto found = object.find(key);
  if (found == object.end() || found->is_null()) return nullptr;
  if (found->type() != type) throw error(*found, fmt::format("'{}' must be {}", key, noun_of(type)));
  return &*found;
}

const Json& JsonFile::required(const Json& object, const std::string& key, Json::value_t type) const {
  const Json* found = optional(object, key, type);
  if (found == nullptr) throw error(object, fmt::format("this needs '{}', which is {}", key, noun_of(type)));
  return *found;
}

}  // namespace orcheck::scenarios
