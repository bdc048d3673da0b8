#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace orcheck::inline support {

using Json = nlohmann::ordered_json;

/// Null unless it is an object that has the key.
const Json& member(const Json& object, const std::string& key);

/// On one line. What is not UTF-8 is replaced.
std::string compact(const Json& json);
inline std::string as_line(const Json& json) { return compact(json) + "\n"; }

}  // namespace orcheck::inline support
