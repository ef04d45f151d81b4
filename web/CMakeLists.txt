# Compiles the engine to WebAssembly. web/run configures this folder with Emscripten's toolchain.
cmake_minimum_required(VERSION 3.21)
project(sylver_web LANGUAGES CXX)

set(SYLVER_HEADERS "" CACHE PATH "The folder with the headers of Boost, fmt, xxHash and nlohmann-json")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH root)
set(engine ${root}/engine)

set(include_root ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${include_root})
file(CREATE_LINK ${engine} ${include_root}/sylver SYMBOLIC)
foreach(header global_control info parallel_for parallel_sort task_arena)
  file(CONFIGURE OUTPUT ${include_root}/oneapi/tbb/${header}.h
       CONTENT "#include \"sylver/platform/system/serial_tbb.hpp\"\n")
endforeach()
include_directories(${include_root} ${root})
add_compile_definitions(NDEBUG FMT_HEADER_ONLY)
# The folder also has headers for the host, so it comes after Emscripten's own.
add_compile_options(-fwasm-exceptions -idirafter${SYLVER_HEADERS} -Wall -Wextra
                    -Wno-missing-field-initializers)

# The page asks about one position at a time. It has no jobs, files, book or ranks.
set(left_out
    "platform/(machine|pages|system/(linux|posix))" "(avx2|avx512|neon)" "store/packing"
    "classic/book/(book|database|provenance)" "certificate_file" "table_reader"
    "_batch" "open_work" "solve/classic/(book_check|campaign|worker_pool)")
list(JOIN left_out "|" left_out)

file(GLOB sources CONFIGURE_DEPENDS engine/*.cpp)
add_executable(engine ${sources})
target_compile_options(engine PRIVATE -Oz -Werror)
set_target_properties(engine PROPERTIES UNITY_BUILD ON SUFFIX .cjs)

# Adds sources of the engine as one batch, so that shared headers are parsed once.
function(add_batch name optimisation)
  list(TRANSFORM ARGN PREPEND ${engine}/)
  list(TRANSFORM ARGN APPEND .cpp)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  list(FILTER sources EXCLUDE REGEX "(${left_out})\\.cpp$")
  add_library(${name} OBJECT ${sources})
  target_compile_options(${name} PRIVATE ${optimisation})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(engine PRIVATE ${name})
endfunction()

add_batch(tables -O2 core/* platform/* cluster/* semigroup/* search/* tablebase/*)
add_batch(classic -O2 classic/*)
add_batch(steering -Os solve/game_kind solve/bounded/* solve/classic/* solve/euclid/* proof/* text/*
          explore/game_tree play/*)

# - Code that the page never reaches still calls what is left out. Such a call would abort.
# - Above -O1 the linker runs Binaryen, and conda-forge's is too old for this Emscripten.
# - Emscripten comes with its C library built for ASSERTIONS, and takes a minute to build another.
target_link_options(engine PRIVATE -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0
  -O1 -sASSERTIONS -fwasm-exceptions --no-entry -Wl,--wrap=clock_gettime
  -sENVIRONMENT=worker -sMODULARIZE -sDYNAMIC_EXECUTION=0
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=8MB -sEXPORTED_RUNTIME_METHODS=ccall)
