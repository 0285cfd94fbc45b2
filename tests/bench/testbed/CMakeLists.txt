add_executable(testbed_bench commands.cpp level_files.cpp levels.cpp main.cpp table.cpp window.cpp)
target_compile_definitions(testbed_bench PRIVATE SIEVE_PROGRAM="$<TARGET_FILE:sieve2d>")
target_include_directories(testbed_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(testbed_bench PRIVATE sieve_window CLI11::CLI11)
add_dependencies(testbed_bench sieve2d)

add_test(NAME bench.EveryRowOfTheTestbedRunsAtATinySize
         COMMAND xvfb-run --auto-servernum $<TARGET_FILE:testbed_bench> --sizes 100 --repeats 1)
set_tests_properties(bench.EveryRowOfTheTestbedRunsAtATinySize PROPERTIES LABELS bench)
