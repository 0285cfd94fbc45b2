find_package(nlohmann_json REQUIRED)

sieve_add_tests(scene_helpers sieve_test_support nlohmann_json::nlohmann_json PkgConfig::box2d2)

# Some tests compile what was exported, so they need to know how.
find_library(SIEVE_BOX2D2_LIBRARY box2d PATHS ${box2d2_LIBRARY_DIRS} ${box2d2_LIBDIR} NO_DEFAULT_PATH)
target_compile_definitions(exchange_tests PRIVATE
    SIEVE_C_COMPILER="${CMAKE_C_COMPILER}"
    SIEVE_CXX_COMPILER="${CMAKE_CXX_COMPILER}"
    SIEVE_BOX2D2_INCLUDE="${box2d2_INCLUDEDIR}"
    SIEVE_BOX2D2_LIBRARY="${SIEVE_BOX2D2_LIBRARY}")

# The two versions of Box2D cannot be linked into one program.
find_package(box2d 3.2 QUIET)
if(box2d_FOUND)
    add_executable(box2d3_game box2d3/game.c)
    target_include_directories(box2d3_game PRIVATE ${PROJECT_SOURCE_DIR}/testbed/exchange/box2d)
    target_link_libraries(box2d3_game PRIVATE box2d::box2d m)
    add_dependencies(exchange_tests box2d3_game)
    target_compile_definitions(exchange_tests PRIVATE
        SIEVE_BOX2D3_GAME="$<TARGET_FILE:box2d3_game>"
        SIEVE_BOX2D3_INCLUDE="$<TARGET_PROPERTY:box2d::box2d,INTERFACE_INCLUDE_DIRECTORIES>"
        SIEVE_BOX2D3_LIBRARY="$<TARGET_FILE:box2d::box2d>")
endif()
