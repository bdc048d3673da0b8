#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/source.hpp"

// Pieces of the sentences in messages.

namespace orcheck::inline support {

/// The source on one line and between backticks, without comments, and cut short if it is long.
std::string quoted(const Location& location);
/// `refund.orch:63`.
std::string line_reference(const Location& location);
/// `a, b and c`.
std::string listed(const std::vector<std::string>& items);
/// `1 step`, `4 steps`.
std::string counted(std::int64_t count, const std::string& noun);
/// `a, b, c`.
std::string joined(const std::vector<std::string>& items);
/// `(a, b, c)`, or nothing if there are none.
std::string in_brackets(const std::vector<std::string>& items);

}  // namespace orcheck::inline support
