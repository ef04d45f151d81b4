find_package(TBB 2021 REQUIRED)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash>=0.8)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)

# This folder is included as "sylver/...".
set(include_root ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${include_root})
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${include_root}/sylver SYMBOLIC)
# Programs written for release 0.1 include these headers of classic/ as "sylver/theory/...".
set(alias_root ${PROJECT_BINARY_DIR}/include-aliases)
foreach(header analysis effort finite_solver periodicity prover theorems)
  file(CONFIGURE OUTPUT ${alias_root}/sylver/theory/${header}.hpp
       CONTENT "#include \"sylver/classic/${header}.hpp\"\n")
endforeach()

# The lowest layers are a target of their own, so that ThreadSanitizer need not build the rest.
file(GLOB sources CONFIGURE_DEPENDS semigroup/*.cpp runtime/*.cpp table/*.cpp)
add_library(sylver_base STATIC ${sources})
target_include_directories(sylver_base PUBLIC $<BUILD_INTERFACE:${include_root}>)
target_compile_features(sylver_base PUBLIC cxx_std_20)
target_link_libraries(sylver_base PUBLIC TBB::tbb Boost::headers fmt::fmt PkgConfig::xxhash)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS search/*.cpp tablebase/*.cpp classic/*.cpp proof/*.cpp
     solve/*.cpp explore/*.cpp)
add_library(sylver_engine STATIC ${sources})
add_library(sylver::engine ALIAS sylver_engine)
target_include_directories(sylver_engine INTERFACE $<BUILD_INTERFACE:${alias_root}>)
target_link_libraries(sylver_engine PUBLIC sylver_base PRIVATE PkgConfig::zstd)
# Each of these has an instruction set of its own.
set_source_files_properties(tablebase/kernel/avx2.cpp tablebase/kernel/avx512.cpp
                            classic/shifts/kernel/avx2.cpp classic/shifts/kernel/avx512.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

set_target_properties(sylver_base PROPERTIES EXPORT_NAME base)
set_target_properties(sylver_engine PROPERTIES EXPORT_NAME engine)
# For linking into a shared library, such as a module of another language.
set_target_properties(sylver_base sylver_engine PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(sylver_base PRIVATE -fno-semantic-interposition)
target_compile_options(sylver_engine PRIVATE -fno-semantic-interposition)
if(SYLVER_INSTALL)
  include(cmake/install.cmake)
endif()
