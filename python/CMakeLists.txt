find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m pybind11 --cmakedir OUTPUT_VARIABLE pybind11_folder
                OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_package(pybind11 2.10 CONFIG REQUIRED HINTS ${pybind11_folder})

file(GLOB sources CONFIGURE_DEPENDS binding/*.cpp)
pybind11_add_module(sylver_python MODULE EXCLUDE_FROM_ALL NO_EXTRAS ${sources})
target_link_libraries(sylver_python PRIVATE sylver_experiments)
target_compile_options(sylver_python PRIVATE $<$<CONFIG:Release>:-O1>)
sylver_batch(sylver_python)

# The build folder holds a whole package, for `./run python`.
set(package ${CMAKE_CURRENT_BINARY_DIR}/sylver)
set_target_properties(sylver_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB files CONFIGURE_DEPENDS sylver/*.py sylver/*.pyi sylver/py.typed check_certificate.py)
foreach(file IN LISTS files)
  cmake_path(GET file FILENAME name)
  file(CREATE_LINK ${file} ${package}/${name} SYMBOLIC)
endforeach()
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/results ${package}/results SYMBOLIC)

# The table of options gives Python its keywords and their types.
add_custom_command(TARGET sylver_python POST_BUILD VERBATIM
  COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${package} ${Python_EXECUTABLE}
          ${CMAKE_CURRENT_SOURCE_DIR}/write_keywords.py ${package}/_keywords.py)

if(SKBUILD)
  # The libraries may be those of a conda environment, where the loader does not look.
  set_target_properties(sylver_python sylver PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS sylver_python DESTINATION sylver)
  install(FILES ${files} ${package}/_keywords.py DESTINATION sylver)
  install(TARGETS sylver DESTINATION ${SKBUILD_SCRIPTS_DIR})
  # Neither the module nor the program can tell where pip puts the other, so each has the tables.
  install_results(sylver/results)
  install_results(${SKBUILD_DATA_DIR}/${CMAKE_INSTALL_DATADIR}/sylver/results)
endif()
