find_package(hwy REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(sieve_engine STATIC ${sources})
add_library(sieve::engine ALIAS sieve_engine)
target_include_directories(sieve_engine PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                        PRIVATE src)
target_compile_features(sieve_engine PUBLIC cxx_std_20)
target_link_libraries(sieve_engine PRIVATE hwy::hwy Threads::Threads)
set_target_properties(sieve_engine PROPERTIES POSITION_INDEPENDENT_CODE ON)

# The kernels are built for AVX-512, AVX2, SSE4, NEON and plain C++, whatever the compiler's own
# flags promise. They keep vectors in structures, which targets with sizeless vectors do not allow.
target_compile_definitions(sieve_engine PRIVATE HWY_COMPILE_ALL_ATTAINABLE
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
# Given -march=native, GCC 12 packs a rotation into one fused multiply-add in spite of
# -ffp-contract=off, and Highway 1.0 may not compile. The kernels turn AVX on for themselves.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_compile_options(sieve_engine PRIVATE -mno-avx)
else()
    target_compile_options(sieve_engine PRIVATE -fno-tree-slp-vectorize)
endif()
# Vectors never cross a call between targets, so GCC's notes on how they would be passed are noise.
target_compile_options(sieve_engine PRIVATE -fno-math-errno -fno-semantic-interposition -Wno-psabi)

# The kernels are optimised in every build type. Their formulas must be inlined to get their
# target's instructions: without that GCC fails to compile them, and a debug game would crawl.
set_source_files_properties(
    src/broadphase/box_tree_kernels.cpp src/broadphase/fat_boxes.cpp
    src/narrowphase/examine_pairs.cpp src/solver/bodies.cpp
    src/solver/contacts.cpp src/solver/joints.cpp
    src/solver/prepare_contacts.cpp
    PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CONFIG:Release,RelWithDebInfo>>:-O2>)

include(cmake/install.cmake)
