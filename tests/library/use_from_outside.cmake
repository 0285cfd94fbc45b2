# Run by ctest: uses the project in the WAY that someone else would, in the folder WORK.

function(run)
    execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(configure source)
    run(${CMAKE_COMMAND} -S ${source} -B ${WORK}/build -G ${GENERATOR} --no-warn-unused-cli
        -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_CXX_COMPILER_LAUNCHER=${LAUNCHER} ${ARGN})
endfunction()

function(build_and_run_game)
    configure(${CMAKE_CURRENT_LIST_DIR}/game -DPROGRAM=${PROGRAM} ${ARGN})
    run(${CMAKE_COMMAND} --build ${WORK}/build --parallel 2)
    execute_process(COMMAND ${WORK}/build/game OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
    string(STRIP "${output}" output)
    if(NOT output STREQUAL EXPECTED)
        message(FATAL_ERROR "The game printed '${output}', not '${EXPECTED}'")
    endif()
endfunction()

if(WAY STREQUAL "installed")
    file(REMOVE_RECURSE ${WORK})
    run(${CMAKE_COMMAND} --install ${BUILD} --component engine --prefix ${WORK}/installed)
    file(RENAME ${WORK}/installed "${WORK}/moved away")
    build_and_run_game("-DCMAKE_PREFIX_PATH=${WORK}/moved away")
elseif(WAY STREQUAL "checkout")
    # WORK stays, so that the next run compiles only what has changed.
    build_and_run_game(-DCHECKOUT=${SOURCE} -DCMAKE_CXX_FLAGS=-march=native)
    execute_process(COMMAND objdump --disassemble ${WORK}/build/sieve2d/engine/libsieve_engine.a
                    OUTPUT_VARIABLE code COMMAND_ERROR_IS_FATAL ANY)
    if(code MATCHES "\t(v?fn?m(add|sub)|fc?ml[as])[^\n]*")
        message(FATAL_ERROR "The engine would round differently elsewhere: ${CMAKE_MATCH_0}")
    endif()
elseif(WAY STREQUAL "headless")
    file(REMOVE_RECURSE ${WORK})
    configure(${SOURCE} -DSIEVE_WINDOW=OFF)
    file(STRINGS ${WORK}/build/CMakeCache.txt found
         REGEX "^[^#/]*(SDL2|imgui|IMGUI|OpenGL|OPENGL|glad|GLAD)[^=]*=")
    if(found)
        message(FATAL_ERROR "The headless build looked for the window's libraries: ${found}")
    endif()
else()
    message(FATAL_ERROR "Unknown WAY: ${WAY}")
endif()
