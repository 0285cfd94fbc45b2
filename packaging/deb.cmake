# Settings for CPack, which puts the whole installed tree into one Debian package.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME sieve2d)
set(CPACK_PACKAGE_CONTACT "The Sieve2D contributors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "2D physics testbed that explains collision filters")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
"Sieve2D answers \"why did these two not collide?\". Watch a scene, flip any
fixture's category and mask bits while it runs, and get each miss explained.

The package also holds the rigid-body engine, as a static C++20 library.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

# dpkg-shlibdeps finds the libraries that the program links, but not what it loads later.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(SIEVE_WINDOW)
    set(runtime_list ${PROJECT_SOURCE_DIR}/third_party/packages/runtime.txt)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${runtime_list})
    file(STRINGS ${runtime_list} loaded REGEX "^[a-z0-9]")
    list(JOIN loaded ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libhwy-dev) # For programs that link the engine.

# Debian looks for the licence under this name.
install(FILES LICENSE TYPE DOC RENAME copyright COMPONENT notices)

include(CPack)
