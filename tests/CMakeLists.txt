find_package(doctest REQUIRED)

set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# Test code is not worth the optimiser's time.
add_library(doctest_main STATIC unit/main.cpp)
target_link_libraries(doctest_main PUBLIC doctest::doctest)
target_compile_options(doctest_main PUBLIC -O0)

# The tests of one code folder, from unit/<folder>/.
function(orcheck_unit_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS unit/${folder}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE doctest_main orcheck_${folder} ${ARGN})
  target_compile_definitions(${folder}_tests PRIVATE ORCHECK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  add_test(NAME unit.${folder} COMMAND ${folder}_tests)
endfunction()

orcheck_unit_tests(support)
orcheck_unit_tests(interpret orcheck_frontend)
orcheck_unit_tests(frontend)
orcheck_unit_tests(solver)
orcheck_unit_tests(engine)
orcheck_unit_tests(verify)
orcheck_unit_tests(scenarios)
orcheck_unit_tests(monitor)
orcheck_unit_tests(api)
orcheck_unit_tests(report)
if(ORCHECK_CADICAL)
  orcheck_unit_tests(cli)
endif()

add_subdirectory(e2e)
add_subdirectory(random)
add_subdirectory(fuzz)
