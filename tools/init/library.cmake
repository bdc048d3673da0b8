# Builds the library of specs and the guide into the program, so that `init` and `guide` work wherever it is installed.
set(root ${PROJECT_SOURCE_DIR})
file(GLOB designs CONFIGURE_DEPENDS ${root}/specs/designs/*/*.orch ${root}/specs/designs/*/*.cat
     ${root}/specs/designs/*/README.md)
file(GLOB patterns CONFIGURE_DEPENDS ${root}/specs/patterns/*.orch)
file(GLOB policies CONFIGURE_DEPENDS ${root}/specs/policies/*.orch)
set(entries "")
foreach(path IN ITEMS ${root}/examples/refund/refund.orch ${policies} ${designs} ${patterns})
  cmake_path(GET path FILENAME file)
  if(path IN_LIST designs)
    cmake_path(GET path PARENT_PATH folder)
    cmake_path(GET folder FILENAME spec)
  else()
    cmake_path(GET path STEM spec)
  endif()
  file(READ ${path} text)
  string(APPEND entries "      {\"${spec}\", \"${file}\", R\"asset(${text})asset\"},\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
endforeach()
file(READ ${root}/docs/guide.md guide)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${root}/docs/guide.md)
file(CONFIGURE OUTPUT library_files.cpp @ONLY CONTENT [[
#include "tools/init/library.hpp"

std::vector<orcheck::tools::init::LibraryFile> orcheck::tools::init::library_files() {
  return {
@entries@  };
}

std::string_view orcheck::tools::init::guide() { return R"asset(@guide@)asset"; }
]])
target_sources(orcheck_init PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/library_files.cpp)
