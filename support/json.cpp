#include "support/json.hpp"

namespace orcheck::inline support {

std::string compact(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

}  // namespace orcheck::inline support
