cmake_minimum_required(VERSION 3.22)
project(Sieve2D VERSION 0.1.0 LANGUAGES C CXX)

option(SIEVE_COMMANDS "Build the sieve2d program" ${PROJECT_IS_TOP_LEVEL})
option(SIEVE_WINDOW "Give sieve2d its window (needs SDL2, Dear ImGui and OpenGL)" ON)
option(SIEVE_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(SIEVE_TESTS "Build the tests" OFF)
option(SIEVE_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Fused multiply-adds chosen by the compiler would make results differ between machines.
add_compile_options(-ffp-contract=off "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow>")
if(SIEVE_WARNINGS_AS_ERRORS)
    add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Werror>)
endif()

add_subdirectory(engine)

if(SIEVE_COMMANDS)
    include(third_party/embed.cmake)
    add_subdirectory(testbed)
    set_target_properties(sieve2d PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

if(SIEVE_INSTALL)
    include(packaging/install.cmake)
endif()

if(SIEVE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
