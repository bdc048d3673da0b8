# Only the reference search is worth the optimiser's time.
file(GLOB sources CONFIGURE_DEPENDS generator/*.cpp)
add_library(random_generator STATIC folder.cpp ${sources})
target_link_libraries(random_generator PUBLIC orcheck_support)

file(GLOB sources CONFIGURE_DEPENDS reference/*.cpp)
add_library(random_reference STATIC ${sources})
target_link_libraries(random_reference PUBLIC orcheck_interpret)

add_executable(random_models clauses.cpp compare.cpp constructs.cpp diffs.cpp every_size.cpp main.cpp mix.cpp sampling.cpp
                             theorems.cpp)
target_link_libraries(random_models PRIVATE random_generator random_reference orcheck_scenarios CLI11::CLI11)
add_executable(audit_agreement audit_agreement.cpp log_text.cpp)
target_link_libraries(audit_agreement PRIVATE random_generator orcheck_monitor orcheck_scenarios)
add_executable(guard_agreement guard_agreement.cpp)
target_link_libraries(guard_agreement PRIVATE random_generator orcheck_monitor orcheck_scenarios)
add_executable(pattern_agreement pattern_agreement.cpp)
target_link_libraries(pattern_agreement PRIVATE random_generator orcheck_interpret)
set_property(TARGET random_generator random_models audit_agreement guard_agreement pattern_agreement
             APPEND PROPERTY COMPILE_OPTIONS -O0)

add_test(NAME random_models COMMAND random_models --seed 1 --count 200)
add_test(NAME random_models.extended COMMAND random_models --extended --mix --seed 1001 --count 100)
add_test(NAME random_models.mirrors COMMAND random_models --mirrors --seed 2001 --count 60)
add_test(NAME random_models.cat COMMAND random_models --cat --seed 3001 --count 40 --decided 80)
add_test(NAME random_models.open COMMAND random_models --open --seed 4001 --count 100 --budget 1500 --decided 80)
add_test(NAME random_models.forms COMMAND random_models --forms --seed 5001 --count 80 --budget 1500 --decided 80)
# A condition on states that reads a guess, which BMC meets in the initial state.
add_test(NAME random_models.guess COMMAND random_models --seed 1007017 --count 1 --decided 0)
# A story that points at a `says` which does not fail in it.
add_test(NAME random_models.says COMMAND random_models --extended --seed 5123 --count 1 --decided 0)
# A `;` whose first half has not yet ended where the second could start.
add_test(NAME random_models.sequence COMMAND random_models --cat --seed 3083 --count 1 --decided 0)
# Nested binders over a set of records of strings, whose encoding must heed the timeout.
add_test(NAME random_models.nested COMMAND random_models --forms --seed 217725 --count 1 --timeout 0.1 --decided 0)
set_tests_properties(random_models.nested PROPERTIES TIMEOUT 120)
add_test(NAME audit_agreement COMMAND audit_agreement 1 300)
add_test(NAME guard_agreement COMMAND guard_agreement 1 600)
add_test(NAME pattern_agreement COMMAND pattern_agreement 1 300)
