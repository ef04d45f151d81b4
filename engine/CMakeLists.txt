find_package(TBB 2021 REQUIRED)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash>=0.8)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)
pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET GLOBAL sqlite3>=3.35)
include(cmake/batches.cmake)
include(cmake/iconv.cmake)

# This folder is included as "sylver/...".
set(include_root ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${include_root})
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${include_root}/sylver SYMBOLIC)

set(version_file ${CMAKE_CURRENT_BINARY_DIR}/version.cpp)
add_custom_target(sylver_version
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION}
          -DOUTPUT=${version_file} -P ${CMAKE_CURRENT_SOURCE_DIR}/cmake/version.cmake
  BYPRODUCTS ${version_file})

if(SYLVER_POSIX)
  set(system posix)
else()
  set(system linux)
endif()

# The lowest layers are a target of their own, so that ThreadSanitizer need not build the rest.
file(GLOB sources CONFIGURE_DEPENDS core/*.cpp platform/*.cpp cluster/*.cpp semigroup/*.cpp
     search/*.cpp)
add_library(sylver_base STATIC ${sources} platform/system/${system}.cpp)
target_include_directories(sylver_base PUBLIC $<BUILD_INTERFACE:${include_root}>)
target_compile_features(sylver_base PUBLIC cxx_std_20)
include(CheckLibraryExists)
check_library_exists("${xxhash_LINK_LIBRARIES}" XXH3_64bits_withSeed_dispatch "" xxhash_has_dispatch)
target_compile_definitions(sylver_base PRIVATE $<$<BOOL:${xxhash_has_dispatch}>:SYLVER_XXH_DISPATCH>)
# An old Boost does not know that libc++ has dropped std::unary_function.
if(Boost_VERSION VERSION_LESS 1.81)
  target_compile_definitions(sylver_base PUBLIC BOOST_NO_CXX98_FUNCTION_BASE=)
endif()
target_link_libraries(sylver_base PUBLIC TBB::tbb Boost::headers PkgConfig::xxhash
                      fmt::fmt$<$<BOOL:${SYLVER_HEADER_ONLY}>:-header-only>)

# These folders only steer, read and write, and full optimisation would double the time of their
# build. The exceptions are the sources that instantiate a search.
set(searches solve/bounded/models.cpp solve/euclid/sheet.cpp)
list(TRANSFORM searches PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
file(GLOB_RECURSE cold CONFIGURE_DEPENDS text/*.cpp results/*.cpp solve/*.cpp play/*.cpp
     classic/book/*.cpp)
list(REMOVE_ITEM cold ${searches})
add_library(sylver_cold OBJECT ${cold} ${version_file})
target_link_libraries(sylver_cold PRIVATE sylver_base PkgConfig::sqlite nlohmann_json::nlohmann_json)
target_compile_options(sylver_cold PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Debug>:-O0>)
set_source_files_properties(${version_file} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS tablebase/*.cpp classic/*.cpp proof/*.cpp explore/*.cpp)
list(REMOVE_ITEM sources ${cold})
add_library(sylver_engine STATIC ${sources} ${searches} $<TARGET_OBJECTS:sylver_cold>)
add_library(sylver::engine ALIAS sylver_engine)
target_link_libraries(sylver_engine PUBLIC sylver_base PRIVATE PkgConfig::zstd PkgConfig::sqlite sylver::iconv)
sylver_batch(sylver_base)
sylver_batch(sylver_cold solve)
sylver_batch(sylver_engine classic solve tablebase)

set_target_properties(sylver_base PROPERTIES EXPORT_NAME base)
set_target_properties(sylver_engine PROPERTIES EXPORT_NAME engine)
# For linking into a shared library, such as a module of another language.
set_target_properties(sylver_base sylver_cold sylver_engine PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(sylver_base PRIVATE -fno-semantic-interposition)
target_compile_options(sylver_cold PRIVATE -fno-semantic-interposition)
target_compile_options(sylver_engine PRIVATE -fno-semantic-interposition)
if(SYLVER_INSTALL)
  include(cmake/install.cmake)
endif()
