add_library(fuzz_targets STATIC targets.cpp models.cpp cat.cpp logs.cpp traces.cpp guard.cpp patterns.cpp)
target_link_libraries(fuzz_targets PUBLIC orcheck_lsp orcheck_init)
target_compile_definitions(fuzz_targets PUBLIC ORCHECK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(fuzz_targets PRIVATE -O0)

add_executable(fuzz_found found_test.cpp)
target_link_libraries(fuzz_found PRIVATE doctest_main fuzz_targets)
add_test(NAME fuzz.found COMMAND fuzz_found)

# Every build compiles the entry point, but only that of the `fuzz` preset can link it.
add_library(fuzz_entry OBJECT fuzzer.cpp)
target_link_libraries(fuzz_entry PUBLIC fuzz_targets)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  target_compile_options(orcheck_monitor PRIVATE -fsanitize-ignorelist=${CMAKE_CURRENT_SOURCE_DIR}/ignored.txt)
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzz_entry)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
