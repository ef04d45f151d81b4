# Compiles a target in a few batches, so that shared headers are parsed and instantiated few times.
# Each further argument, such as "render|report", names the folders of one batch, and the other
# sources form the last. A batch should take a compiler at most about a gigabyte.
# CMAKE_UNITY_BUILD overrides this: ON joins a whole target, and OFF nothing.
function(sylver_batch target)
  if(NOT DEFINED CMAKE_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  endif()
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE relative)
    set(batch rest)
    foreach(folders IN LISTS ARGN)
      if(relative MATCHES "^(${folders})/")
        string(MAKE_C_IDENTIFIER ${folders} batch)
      endif()
    endforeach()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${batch})
    # Each of these has an instruction set of its own.
    if(relative MATCHES "(avx2|avx512|neon)\\.cpp$")
      set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
  endforeach()
endfunction()
