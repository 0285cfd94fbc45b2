# What `cmake --install` gives besides the engine. Presets, lessons and shaders are inside the
# program, so the tree works wherever it is moved.

include(GNUInstallDirs)
if("$CACHE{CMAKE_INSTALL_DOCDIR}" STREQUAL "")
    set(CMAKE_INSTALL_DOCDIR ${CMAKE_INSTALL_DATAROOTDIR}/doc/sieve2d) # As the package is named.
endif()

install(FILES LICENSE third_party/NOTICES.md TYPE DOC COMPONENT notices)

if(NOT SIEVE_COMMANDS)
    return()
endif()

# Libraries outside the system's folders must still be found after the build folder is gone.
set_target_properties(sieve2d PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS sieve2d RUNTIME COMPONENT program)
install(FILES testbed/exchange/box2d/sieve2d_box2d.h TYPE INCLUDE COMPONENT program)
install(FILES schema/scene.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/sieve2d
        COMPONENT program)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md TYPE DOC COMPONENT program)
install(DIRECTORY docs TYPE DOC COMPONENT program)

set(compiled_in libhwy-dev nlohmann-json3-dev libcli11-dev libfmt-dev)
if(SIEVE_WINDOW)
    install(FILES packaging/sieve2d.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications
            COMPONENT program)
    install(FILES packaging/sieve2d.svg
            DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps COMPONENT program)
    list(APPEND compiled_in libimgui-dev python3-glad)
endif()

# The licences of code that is compiled into the program must travel with it.
foreach(package IN LISTS compiled_in)
    install(FILES /usr/share/doc/${package}/copyright OPTIONAL
            DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences RENAME ${package} COMPONENT notices)
endforeach()

if(PROJECT_IS_TOP_LEVEL)
    include(${CMAKE_CURRENT_LIST_DIR}/deb.cmake)
endif()
