find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(sieve_bench_core STATIC
    engines/sieve.cpp
    runner/measure.cpp runner/quality.cpp runner/summary.cpp
    scenes/filtered.cpp scenes/further.cpp scenes/kinds.cpp scenes/ordinary.cpp scenes/parts.cpp)
target_include_directories(sieve_bench_core PUBLIC .)
target_link_libraries(sieve_bench_core PUBLIC sieve::engine sieve_test_support)

find_package(box2d 3.2 QUIET)
if(box2d_FOUND)
    target_sources(sieve_bench_core PRIVATE engines/box2d3.cpp)
    target_link_libraries(sieve_bench_core PRIVATE box2d::box2d)
else()
    target_sources(sieve_bench_core PRIVATE engines/box2d2.cpp)
    target_link_libraries(sieve_bench_core PRIVATE PkgConfig::box2d2)
endif()

# Nothing in these files is timed, and they are slow to optimise.
add_executable(sieve_bench runner/json.cpp runner/main.cpp runner/table.cpp)
target_compile_options(sieve_bench PRIVATE -O0)
target_link_libraries(sieve_bench PRIVATE
    sieve_bench_core CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)

sieve_add_tests(sieve_bench_core)
add_test(NAME bench.EverySceneRunsAtATinySize
         COMMAND sieve_bench --scale 0.01 --steps 10 --repeats 1 --json results.json)
set_tests_properties(bench.EverySceneRunsAtATinySize PROPERTIES LABELS bench)

if(TARGET sieve_window)
    add_subdirectory(testbed)
endif()
