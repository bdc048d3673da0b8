#pragma once

#include <string_view>

// The contents of html.css, of html_trace.js and html.js together, and of the files in test_files/. See assets.cmake.

namespace orcheck::report {

extern const std::string_view html_style;
extern const std::string_view html_script;
extern const std::string_view pytest_template;
extern const std::string_view node_template;

}  // namespace orcheck::report
