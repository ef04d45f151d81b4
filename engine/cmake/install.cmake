# The library, its CMake package and its public headers, which docs/library.md lists.
include(CMakePackageConfigHelpers)

set(public_headers sylver.hpp core/answer.hpp core/budget.hpp core/errors.hpp
    explore/kept_tablebase.hpp explore/positions.hpp games/classic.hpp games/classic_kunz.hpp
    games/euclid.hpp games/game.hpp games/knockout.hpp games/knockout_strict.hpp
    games/move_rules.hpp games/replay.hpp games/ruled.hpp games/simplified.hpp
    search/parallel_search.hpp search/plain_search.hpp semigroup/gap_set.hpp semigroup/monoid.hpp
    semigroup/numerical.hpp solve/explorer.hpp solve/job.hpp)

# Templates and inline functions need private headers too. Their text is copied into the public
# headers that include them, under a guard, so that no program can come to depend on their paths.
function(text_with_private_headers header result)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(READ ${header} text)
  string(REGEX MATCHALL "#include \"sylver/[^\"]+\"" includes "${text}")
  foreach(include IN LISTS includes)
    string(REGEX REPLACE ".*\"sylver/(.+)\"" "\\1" included ${include})
    if(NOT included IN_LIST public_headers)
      text_with_private_headers(${included} copy)
      string(MAKE_C_IDENTIFIER "SYLVER_${included}" guard)
      string(REPLACE "#pragma once" "#ifndef ${guard}\n#define ${guard}" copy "${copy}")
      string(REPLACE ${include} "${copy}#endif  // ${guard}" text "${text}")
    endif()
  endforeach()
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

set(public_folder ${CMAKE_CURRENT_BINARY_DIR}/public)
file(REMOVE_RECURSE ${public_folder})
foreach(header IN LISTS public_headers)
  text_with_private_headers(${header} text)
  file(WRITE ${public_folder}/sylver/${header} "${text}")
endforeach()
install(DIRECTORY ${public_folder}/sylver DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/sylver)
install(TARGETS sylver_base sylver_engine EXPORT sylverTargets
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT sylverTargets NAMESPACE sylver:: DESTINATION ${package_folder})
write_basic_package_version_file(sylverConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/sylverConfig.cmake cmake/iconv.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/sylverConfigVersion.cmake
        DESTINATION ${package_folder})
