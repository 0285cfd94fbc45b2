# Every build runs the targets on their seeds. tests/fuzz/run turns on SIEVE_FUZZ, for libFuzzer.
sieve_add_tests(scene_helpers)

add_library(fuzzer_entry OBJECT libfuzzer/entry.cpp)
target_include_directories(fuzzer_entry PRIVATE ${PROJECT_SOURCE_DIR}/tests)

if(SIEVE_FUZZ)
    # Only the parsers report coverage: the fuzzer is to explore them, not the engine.
    set(testbed ${PROJECT_SOURCE_DIR}/testbed)
    file(GLOB parsers CONFIGURE_DEPENDS ${testbed}/document/*.cpp ${testbed}/exchange/*.cpp
         ${testbed}/exchange/godot/*.cpp ${testbed}/exchange/rube/*.cpp
         ${testbed}/exchange/unity/reader.cpp)
    list(FILTER parsers EXCLUDE REGEX "/(presets|schema)\\.cpp$")
    set_source_files_properties(${parsers} PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
    file(GLOB stepping CONFIGURE_DEPENDS ${testbed}/playback/*.cpp)

    find_package(fmt REQUIRED)
    find_package(yaml-cpp REQUIRED)
    add_library(fuzzed STATIC ${parsers} ${stepping})
    target_include_directories(fuzzed PUBLIC ${testbed} ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(fuzzed PUBLIC sieve::engine fmt::fmt ${YAML_CPP_LIBRARIES})
    add_executable(fuzzer targets.cpp)
    target_link_libraries(fuzzer PRIVATE fuzzer_entry fuzzed)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
