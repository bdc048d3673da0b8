# Builds the style and the script of the html format into the program.
foreach(asset IN ITEMS html.css html_trace.js html.js)
  string(MAKE_C_IDENTIFIER ${asset} variable)
  file(READ ${CMAKE_CURRENT_LIST_DIR}/${asset} ${variable})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/${asset})
endforeach()
file(CONFIGURE OUTPUT html_assets.cpp @ONLY CONTENT [[
#include "report/html_assets.hpp"

const std::string_view orcheck::report::html_style = R"asset(@html_css@)asset";
const std::string_view orcheck::report::html_script = R"asset(@html_trace_js@@html_js@)asset";
]])
target_sources(orcheck_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/html_assets.cpp)
