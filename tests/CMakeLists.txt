find_package(doctest REQUIRED)
include(${doctest_DIR}/doctest.cmake)

string(COMPARE NOTEQUAL "${SYLVER_SANITIZE}" "" sanitized)
file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support OBJECT ${support})
set_target_properties(test_support PROPERTIES UNITY_BUILD OFF)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC sylver_base doctest::doctest)
target_compile_options(test_support PRIVATE -O0)
target_compile_definitions(test_support PUBLIC
  DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  _LIBCPP_ENABLE_EXPERIMENTAL  # libc++ 19 hides std::jthread without it.
  SYLVER_SOURCE="${PROJECT_SOURCE_DIR}"
  SYLVER_PROGRAM="${PROJECT_BINARY_DIR}/sylver"
  SYLVER_TEST_FOLDER="${CMAKE_CURRENT_BINARY_DIR}/tmp"
  SYLVER_POSIX=$<BOOL:${SYLVER_POSIX}>
  SYLVER_SANITIZED=${sanitized})

# One program from the given folders. Each test case is a test of its own for ctest.
function(add_tests name optimisation)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE test_support)
  target_compile_options(${name} PRIVATE ${optimisation})
  sylver_batch(${name} program "classic|proof" "solve|explore|play")
  doctest_discover_tests(${name} PROPERTIES TIMEOUT 900)
endfunction()

add_tests(table_tests -O1 table)
add_tests(engine_tests -O1 semigroup games platform search tablebase classic proof solve explore play)
target_link_libraries(engine_tests PRIVATE sylver::engine)
add_tests(program_tests -O0 experiments program)
target_link_libraries(program_tests PRIVATE sylver_experiments)
add_library(faulty_disk MODULE shim/faulty_disk.cpp)
target_compile_definitions(program_tests PRIVATE SYLVER_FAULTY_DISK="$<TARGET_FILE:faulty_disk>")
add_dependencies(program_tests sylver faulty_disk)

# Listed here for the lint; .ci/install builds it as a user would.
add_executable(example EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/docs/example/squares.cpp)
target_link_libraries(example PRIVATE sylver::engine)

# These too are listed for the lint; web/CMakeLists.txt builds them with Emscripten.
add_library(web_requests OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/web/engine/requests.cpp
            ${PROJECT_SOURCE_DIR}/web/engine/no_packing.cpp)
target_include_directories(web_requests PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(web_requests PRIVATE sylver::engine)
