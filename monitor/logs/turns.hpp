#pragma once

#include <string>
#include <string_view>

namespace orcheck::monitor::logs {

void append_line(std::string& lines, std::string_view line);
/// Of text under the role of the user, adds what no host has injected. Gives false if some of that cannot be told.
bool append_own_words(std::string& lines, std::string_view text);

}  // namespace orcheck::monitor::logs
