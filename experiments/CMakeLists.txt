find_package(nlohmann_json 3.9 REQUIRED)
find_package(spdlog REQUIRED)
find_package(tomlplusplus 3 REQUIRED)

# Everything but main, so that the tests and the Python module can link it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(main|map_search)\\.cpp$")
add_library(sylver_experiments STATIC ${sources})
target_include_directories(sylver_experiments PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(sylver_experiments
  PUBLIC sylver::engine nlohmann_json::nlohmann_json)
if(SYLVER_HEADER_ONLY)
  # An installed toml++ has no target for its headers alone.
  target_include_directories(sylver_experiments SYSTEM PRIVATE
    $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES>)
  target_link_libraries(sylver_experiments PRIVATE spdlog::spdlog_header_only)
else()
  target_link_libraries(sylver_experiments PRIVATE spdlog::spdlog tomlplusplus::tomlplusplus)
endif()
if(SYLVER_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI COMPONENTS CXX)
endif()
if(SYLVER_MPI AND MPI_CXX_FOUND)
  target_link_libraries(sylver_experiments PRIVATE MPI::MPI_CXX)
  target_compile_definitions(sylver_experiments PRIVATE SYLVER_HAS_MPI
    INTERFACE SYLVER_MPIRUN="${MPIEXEC_EXECUTABLE}")
endif()
# Nothing here is hot, and full optimisation doubles the time of a first build.
target_compile_options(sylver_experiments PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Debug>:-O0>)
sylver_batch(sylver_experiments commands "claims|render|report")

# The program finds the tables that ship from its own path, so an installation may be moved.
file(RELATIVE_PATH results_from_program ${CMAKE_INSTALL_FULL_BINDIR}
     ${CMAKE_INSTALL_FULL_DATADIR}/sylver/results)
set_source_files_properties(support/shipped.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_DEFINITIONS SYLVER_RESULTS_FROM_PROGRAM="${results_from_program}")
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/results ${PROJECT_BINARY_DIR}/shipped-results SYMBOLIC)
function(install_results folder)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/results/ DESTINATION ${folder}
          FILES_MATCHING REGEX "\\.(csv|json)$"
          REGEX "/(certificates|quick\\.[a-z]+|[^/]*\\.scratch)$" EXCLUDE)
endfunction()

# The benchmark's baseline is timed against the library, and so is optimised as that is.
add_library(sylver_baseline OBJECT bench/map_search.cpp)
target_include_directories(sylver_baseline PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(sylver_baseline PRIVATE sylver::engine)
target_link_libraries(sylver_experiments PRIVATE sylver_baseline)

# The Python module runs the same commands.
set_target_properties(sylver_experiments sylver_baseline PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(sylver_experiments PRIVATE -fno-semantic-interposition)
target_compile_options(sylver_baseline PRIVATE -fno-semantic-interposition)

add_executable(sylver main.cpp)
target_link_libraries(sylver PRIVATE sylver_experiments)
set_target_properties(sylver PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(SYLVER_INSTALL)
  include(package.cmake)
endif()
