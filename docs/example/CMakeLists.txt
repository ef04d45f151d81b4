cmake_minimum_required(VERSION 3.21)
project(squares LANGUAGES CXX)

# With -DSYLVER_GIT=URL the library is fetched and built; otherwise it has to be installed.
if(SYLVER_GIT)
  include(FetchContent)
  FetchContent_Declare(sylver GIT_REPOSITORY ${SYLVER_GIT} GIT_TAG HEAD)
  FetchContent_MakeAvailable(sylver)
else()
  find_package(sylver REQUIRED)
endif()

add_executable(squares squares.cpp)
target_link_libraries(squares PRIVATE sylver::engine)
