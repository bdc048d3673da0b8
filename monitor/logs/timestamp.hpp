#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace orcheck::monitor::logs {

/// The milliseconds since 1970 of `2025-03-01T12:00:00.250Z` and its like, rounded down.
std::optional<std::int64_t> rfc3339_milliseconds(std::string_view text);

/// The same for the stamp of a record, which may also be a number of seconds or milliseconds, or lack its zone.
std::optional<std::int64_t> stamp_milliseconds(std::string_view text);

}  // namespace orcheck::monitor::logs
