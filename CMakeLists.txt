cmake_minimum_required(VERSION 3.21)
project(sylver VERSION 0.2.0 LANGUAGES CXX
        DESCRIPTION "A parallel research engine for Sylver Coinage and its relatives")

option(SYLVER_PROGRAM "Build the program, and not only the library" ${PROJECT_IS_TOP_LEVEL})
option(SYLVER_INSTALL "Add the rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
option(SYLVER_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SYLVER_PYTHON "Add the Python module, as the target sylver_python" OFF)
option(SYLVER_MPI "Let the program run on several machines, if MPI is installed" ON)
string(COMPARE NOTEQUAL "${CMAKE_SYSTEM_NAME}" Linux not_linux)
option(SYLVER_POSIX "Use the fallbacks for the calls that only Linux has" ${not_linux})
option(SYLVER_HEADER_ONLY "Compile fmt, spdlog and toml++ from their headers" OFF)
option(SYLVER_WERROR "Treat warnings as errors" OFF)
set(SYLVER_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                    $<$<BOOL:${SYLVER_WERROR}>:-Werror>)
if(SYLVER_SANITIZE)
  add_compile_options(-fsanitize=${SYLVER_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
  # These test every pointer, which doubles the build; AddressSanitizer covers most of what they find.
  add_compile_options(-fno-sanitize=null,alignment,pointer-overflow,object-size,vptr)
  add_link_options(-fsanitize=${SYLVER_SANITIZE})
endif()

# With CMAKE_UNITY_BUILD a target is compiled as one file, which shortens CI's builds and its lint.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

include(GNUInstallDirs)
add_subdirectory(engine)
if(SYLVER_PROGRAM OR SYLVER_PYTHON)
  add_subdirectory(experiments)
endif()
if(SYLVER_PYTHON)
  add_subdirectory(python)
endif()
if(SYLVER_PROGRAM AND SYLVER_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
