#pragma once

#include <string>
#include <string_view>

namespace orcheck::report {

/// With `?` for whatever is not UTF-8, or is a control character other than a tab or `\n`.
std::string printable(std::string_view text);

/// The same, with `?` for `\n` too.
std::string printable_line(std::string_view text);

}  // namespace orcheck::report
