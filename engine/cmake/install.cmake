# The library, its CMake package, and the headers that the public ones and the games' rules need.
include(CMakePackageConfigHelpers)

file(GLOB waiting RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} sylver.hpp games/*.hpp)
set(installed "")
while(waiting)
  list(POP_FRONT waiting header)
  if(NOT header IN_LIST installed)
    list(APPEND installed ${header})
    cmake_path(GET header PARENT_PATH folder)
    install(FILES ${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/sylver/${folder})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
    file(STRINGS ${header} includes REGEX "^#include \"sylver/")
    list(TRANSFORM includes REPLACE "^#include \"sylver/([^\"]+)\".*" "\\1")
    list(APPEND waiting ${includes})
  endif()
endwhile()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/sylver)
install(TARGETS sylver_base sylver_engine EXPORT sylverTargets
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT sylverTargets NAMESPACE sylver:: DESTINATION ${package_folder})
write_basic_package_version_file(sylverConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/sylverConfig.cmake cmake/iconv.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/sylverConfigVersion.cmake
        DESTINATION ${package_folder})
