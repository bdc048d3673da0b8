#pragma once

#include <string>
#include <string_view>

// Users' text, made safe for where it is shown.

namespace orcheck::report {

/// With `?` for whatever is not UTF-8, or is a control character other than a tab or `\n`.
std::string printable(std::string_view text);

/// The same, with `?` for `\n` too.
std::string printable_line(std::string_view text);

/// Printable, and safe in an element or a quoted attribute of XML or HTML.
std::string markup_text(std::string_view text);
/// A `file:` URI, or for a relative path a relative reference.
std::string uri_of(const std::string& path);

}  // namespace orcheck::report
