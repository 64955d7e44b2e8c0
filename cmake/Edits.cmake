# For benchmarks: puts faults back into copies of MLIR's sources.

set(MLIRFUZZ_EDITS_DIR "" CACHE PATH
  "Benchmarks only: a folder of NAME.cpp.sed scripts to apply to MLIR's sources")
mark_as_advanced(MLIRFUZZ_EDITS_DIR)

# Replaces each of the sources in `sources_var` that has a script with an edited
# copy. The archive in `name_var` then gets a name of its own in the cache.
function(mlirfuzz_apply_edits sources_var name_var)
  set(name ${${name_var}})
  set(result "")
  foreach(source IN LISTS ${sources_var})
    cmake_path(GET source FILENAME file)
    if(MLIRFUZZ_EDITS_DIR AND EXISTS ${MLIRFUZZ_EDITS_DIR}/${file}.sed)
      execute_process(COMMAND sed -f ${MLIRFUZZ_EDITS_DIR}/${file}.sed ${source}
        OUTPUT_VARIABLE edited COMMAND_ERROR_IS_FATAL ANY)
      file(READ ${source} original)
      if(edited STREQUAL original)
        message(FATAL_ERROR "${file}.sed changes nothing in ${source}.")
      endif()
      string(SHA1 hash "${edited}")
      string(SUBSTRING ${hash} 0 8 hash)
      string(APPEND name -${hash})
      string(REPLACE ${MLIRFUZZ_LLVM_SOURCE} ${MLIRFUZZ_CACHE_DIR}/edited-${hash} source ${source})
      if(NOT EXISTS ${source})
        file(WRITE ${source} "${edited}")
      endif()
    endif()
    list(APPEND result ${source})
  endforeach()
  set(${sources_var} ${result} PARENT_SCOPE)
  set(${name_var} ${name} PARENT_SCOPE)
endfunction()
