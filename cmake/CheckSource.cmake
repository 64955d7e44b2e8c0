# Stops unless `tree` is the llvm-project source of the installed `version`.
function(mlirfuzz_check_source tree version)
  set(version_file ${tree}/cmake/Modules/LLVMVersion.cmake)
  if(NOT EXISTS ${version_file} OR NOT EXISTS ${tree}/mlir/lib)
    message(FATAL_ERROR "${tree} is not an llvm-project tree. Set "
      "MLIRFUZZ_LLVM_SOURCE_DIR to the folder that holds mlir/ and cmake/.")
  endif()
  file(STRINGS ${version_file} lines REGEX "set\\(LLVM_VERSION_(MAJOR|MINOR|PATCH) ")
  string(REGEX MATCHALL "[0-9]+" numbers "${lines}")
  list(JOIN numbers . found)
  if(NOT found STREQUAL version)
    message(FATAL_ERROR "The installed MLIR is ${version}, but the source in "
      "${tree} is ${found}. Set MLIR_DIR and MLIRFUZZ_LLVM_SOURCE_DIR to the "
      "same version.")
  endif()
endfunction()
