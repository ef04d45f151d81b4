find_package(CLI11 REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(spdlog REQUIRED)
find_package(tomlplusplus 3 REQUIRED)

set(version_file ${CMAKE_CURRENT_BINARY_DIR}/version.cpp)
add_custom_target(sylver_version
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION}
          -DOUTPUT=${version_file} -P ${CMAKE_CURRENT_SOURCE_DIR}/version.cmake
  BYPRODUCTS ${version_file})

# Everything but main, so that tests can link it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(sylver_experiments STATIC ${sources} ${version_file})
set_source_files_properties(${version_file} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(sylver_experiments PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(sylver_experiments
  PUBLIC sylver::engine nlohmann_json::nlohmann_json
  PRIVATE CLI11::CLI11 spdlog::spdlog tomlplusplus::tomlplusplus)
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

add_executable(sylver main.cpp)
target_link_libraries(sylver PRIVATE sylver_experiments)
set_target_properties(sylver PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(SYLVER_INSTALL)
  include(install.cmake)
endif()
