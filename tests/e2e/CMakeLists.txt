find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

function(orcheck_e2e_test name script)
  if(NOT TARGET orcheck)
    return()
  endif()
  add_test(NAME e2e.${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${script}.py
                                    --orcheck $<TARGET_FILE:orcheck> ${ARGN})
endfunction()

set(models ${PROJECT_SOURCE_DIR}/tests/models)
file(GLOB_RECURSE expectations CONFIGURE_DEPENDS RELATIVE ${models} ${models}/*.expect)
foreach(file IN LISTS expectations)
  string(REPLACE ".expect" "" name ${file})
  orcheck_e2e_test(${name} verdicts ${models}/${file})
endforeach()

file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.expect)
orcheck_e2e_test(examples verdicts ${examples})
orcheck_e2e_test(errors errors)
orcheck_e2e_test(golden golden)
orcheck_e2e_test(split split)
add_test(NAME layers COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/layers.py)
