#include "support/json.hpp"

namespace orcheck::inline support {

const Json& member(const Json& object, const std::string& key) {
  static const Json absent;
  return object.contains(key) ? object.at(key) : absent;
}

std::string compact(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

}  // namespace orcheck::inline support
