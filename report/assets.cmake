# Builds the style and the script of the html format, and the templates of the test files, into the program.
foreach(asset IN ITEMS html.css html_trace.js html.js test_files/pytest_template.py test_files/node_template.mjs)
  string(MAKE_C_IDENTIFIER ${asset} variable)
  file(READ ${CMAKE_CURRENT_LIST_DIR}/${asset} ${variable})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/${asset})
endforeach()
file(CONFIGURE OUTPUT assets.cpp @ONLY CONTENT [[
#include "report/assets.hpp"

const std::string_view orcheck::report::html_style = R"asset(@html_css@)asset";
const std::string_view orcheck::report::html_script = R"asset(@html_trace_js@@html_js@)asset";
const std::string_view orcheck::report::pytest_template = R"asset(@test_files_pytest_template_py@)asset";
const std::string_view orcheck::report::node_template = R"asset(@test_files_node_template_mjs@)asset";
]])
target_sources(orcheck_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/assets.cpp)
