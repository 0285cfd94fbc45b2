# The helpers also serve the tests of playback, analysis and the command line.
add_library(scene_helpers STATIC helpers/helpers.cpp helpers/random_scene.cpp)
target_link_libraries(scene_helpers PUBLIC sieve_testbed)
target_include_directories(scene_helpers PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(scene_helpers PRIVATE SIEVE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(scene_helpers PRIVATE -O0)

find_package(nlohmann_json REQUIRED)
sieve_add_tests(scene_helpers nlohmann_json::nlohmann_json)
