#pragma once

#include <string_view>

// The contents of html.css, and of html_trace.js and html.js. See html_assets.cmake.

namespace orcheck::report {

extern const std::string_view html_style;
extern const std::string_view html_script;

}  // namespace orcheck::report
