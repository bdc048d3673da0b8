find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp generator/*.cpp reference/*.cpp)
add_executable(random_models ${sources})
target_link_libraries(random_models PRIVATE orcheck_verify CLI11::CLI11)
# Only the reference search is worth the optimiser's time.
file(GLOB unhurried *.cpp generator/*.cpp)
set_source_files_properties(${unhurried} PROPERTIES COMPILE_OPTIONS -O0)

add_test(NAME random_models COMMAND random_models --seed 1 --count 300)
add_test(NAME random_models.extended COMMAND random_models --extended --seed 1001 --count 150)
