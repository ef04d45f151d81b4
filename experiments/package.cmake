# The program, with the manual page and completions that it writes itself, and the Debian package.
function(install_written topic name folder)
  set(file ${CMAKE_CURRENT_BINARY_DIR}/written/${name})
  add_custom_command(OUTPUT ${file} DEPENDS sylver
    COMMAND ${CMAKE_COMMAND} -E make_directory ${CMAKE_CURRENT_BINARY_DIR}/written
    COMMAND sylver help ${topic} > ${file})
  add_custom_target(sylver_${topic} ALL DEPENDS ${file})
  install(FILES ${file} DESTINATION ${folder})
endfunction()

install(TARGETS sylver)
if(NOT SYLVER_SANITIZE)
  install_written(man sylver.1 ${CMAKE_INSTALL_MANDIR}/man1)
  install_written(bash sylver ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install_written(zsh _sylver ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
  install_written(fish sylver.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
endif()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/configs DESTINATION ${CMAKE_INSTALL_DATADIR}/sylver)
install_results(${CMAKE_INSTALL_DATADIR}/sylver/results)
install(FILES ${PROJECT_SOURCE_DIR}/python/check_certificate.py
        DESTINATION ${CMAKE_INSTALL_DATADIR}/sylver)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md
              ${PROJECT_SOURCE_DIR}/CITATION.cff
        DESTINATION ${CMAKE_INSTALL_DOCDIR})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The sylver project")
  set(CPACK_PACKAGE_DESCRIPTION
      "Solves Conway's Sylver Coinage, its simplified game, Knock Out and Euclid's game.\nIt holds the program, and the C++ library with its CMake package.")
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION math)
  # What the program links is found by dpkg-shlibdeps; these are for building on the library.
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS
      "libtbb-dev, libboost-dev, libfmt-dev, libxxhash-dev, libzstd-dev, libsqlite3-dev, pkg-config")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "graphviz, librsvg2-bin")
  if(MPI_CXX_FOUND)
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS openmpi-bin)
  endif()
  include(CPack)
endif()
