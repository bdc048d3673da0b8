#pragma once

#include "scenarios/value_json.hpp"

namespace orcheck::scenarios {

/// A file of one or more JSON values, which can say where each of their parts was written.
class JsonFile {
 public:
  /// Throws `InputError` if it cannot be read or is not JSON.
  explicit JsonFile(const std::string& path);

  const std::vector<Json>& values() const { return values_; }
  /// An error at `part`, which is one of the values or lies within one.
  InputError error(const Json& part, std::string message, std::string hint = "") const;
  /// The member, or null if it is absent or `null`. One of another type is an error.
  const Json* optional(const Json& object, const std::string& key, Json::value_t type) const;
  const Json& required(const Json& object, const std::string& key, Json::value_t type) const;

 private:
  std::shared_ptr<const SourceFile> source_;
  std::vector<Json> values_;
};

}  // namespace orcheck::scenarios
