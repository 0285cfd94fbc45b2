include(guide.cmake)
extract_examples(${PROJECT_SOURCE_DIR}/docs/api.md ${CMAKE_CURRENT_BINARY_DIR})
string(STRIP "${first_program_output}" first_program_output)

sieve_add_tests(sieve::engine)
target_sources(library_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/examples.cpp)

function(test_from_outside name way)
    add_test(NAME library.${name} COMMAND ${CMAKE_COMMAND}
        -DWAY=${way} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/${way}
        -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
        -DGENERATOR=${CMAKE_GENERATOR} -DCOMPILER=${CMAKE_CXX_COMPILER}
        -DLAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}
        -DPROGRAM=${CMAKE_CURRENT_BINARY_DIR}/first_program.cpp -DEXPECTED=${first_program_output}
        -P ${CMAKE_CURRENT_SOURCE_DIR}/use_from_outside.cmake)
    set_tests_properties(library.${name} PROPERTIES LABELS library)
endfunction()

test_from_outside(GameRunsWithAddSubdirectory checkout)
set_tests_properties(library.GameRunsWithAddSubdirectory PROPERTIES PROCESSORS 2)
if(SIEVE_INSTALL)
    test_from_outside(GameRunsWithFindPackageAfterTheInstallIsMoved installed)
endif()
if(SIEVE_COMMANDS)
    test_from_outside(HeadlessBuildNeedsNoWindowLibrary headless)
endif()

function(test_by_script name script)
    add_test(NAME library.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
    set_tests_properties(library.${name} PROPERTIES LABELS library)
endfunction()

test_by_script(LauncherInstallsBuildsAndRunsAsDocumented launcher_test.sh)
if(TARGET sieve_window)
    test_by_script(EveryCommandAndLinkInTheManualWorks manual_test.sh $<TARGET_FILE:sieve2d>)
endif()
if(TARGET sieve_window AND SIEVE_INSTALL)
    test_by_script(ProgramRunsAfterTheInstallIsMoved package_test.sh tree ${PROJECT_BINARY_DIR})
    test_by_script(DebianPackageHoldsAllThatItNeeds package_test.sh deb ${PROJECT_BINARY_DIR})
endif()
