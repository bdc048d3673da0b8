#pragma once

#include <string>
#include <string_view>

namespace orcheck::report {

/// Printable, and safe in an element or a quoted attribute of XML or HTML.
std::string markup_text(std::string_view text);
/// A `file:` URI, or for a relative path a relative reference.
std::string uri_of(const std::string& path);

}  // namespace orcheck::report
