# Finds the source of the MLIR under test.
#
#   MLIRFUZZ_LLVM_SOURCE   its llvm-project tree; empty if that cannot be had
#   MLIRFUZZ_MLIR_TESTS    the lit tests that become seeds
#   MLIRFUZZ_REVISION      how reports name it

set(MLIRFUZZ_LLVM_SOURCE_DIR "" CACHE PATH
  "The llvm-project tree of the MLIR in MLIR_DIR (default: found, or fetched from Debian)")

# Sets `out` to the source of the installed Debian package that has `mlir_dir`.
function(mlirfuzz_fetch_source mlir_dir out)
  file(STRINGS ${mlir_dir}/../llvm/LLVMConfigVersion.cmake version REGEX "set.PACKAGE_VERSION \"")
  string(REGEX MATCH "[0-9.]+" version "${version}")
  set(tree ${MLIRFUZZ_CACHE_DIR}/llvm-${version})
  file(LOCK ${MLIRFUZZ_CACHE_DIR} DIRECTORY GUARD FUNCTION)
  if(NOT EXISTS ${tree})
    message(NOTICE "Fetching the source of MLIR ${version}")
    file(REAL_PATH ${mlir_dir}/MLIRConfig.cmake installed_file)
    execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/fetch-mlir-source.sh
      ${installed_file} ${tree} COMMAND_ERROR_IS_FATAL ANY)
  endif()
  set(${out} ${tree} PARENT_SCOPE)
endfunction()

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

set(MLIRFUZZ_REVISION ${LLVM_PACKAGE_VERSION})
if(MLIRFUZZ_DEBIAN_TREE)
  file(STRINGS ${MLIRFUZZ_DEBIAN_TREE}/revision.txt MLIRFUZZ_REVISION)
endif()

if(MLIRFUZZ_LLVM_SOURCE_DIR)
  set(MLIRFUZZ_LLVM_SOURCE ${MLIRFUZZ_LLVM_SOURCE_DIR})
elseif(LLVM_BUILD_MAIN_SRC_DIR)
  cmake_path(GET LLVM_BUILD_MAIN_SRC_DIR PARENT_PATH MLIRFUZZ_LLVM_SOURCE)
elseif(NOT MLIRFUZZ_DEBIAN_TREE)
  mlirfuzz_fetch_source(${MLIR_DIR} MLIRFUZZ_LLVM_SOURCE)
elseif(EXISTS ${MLIRFUZZ_DEBIAN_TREE}/source)
  set(MLIRFUZZ_LLVM_SOURCE ${MLIRFUZZ_DEBIAN_TREE}/source)
else()
  message(WARNING "The mirror does not have the source of MLIR ${MLIRFUZZ_REVISION}. "
    "This build has no assertions, coverage or lines in MLIR, and its seeds are the "
    "tests of MLIR 22. It finds what crashes the release build, and says \"not "
    "checkable\" of the rest. To get all, check out that revision of llvm-project and "
    "add -DMLIRFUZZ_LLVM_SOURCE_DIR=DIR.")
  set(MLIRFUZZ_LLVM_SOURCE "")
  mlirfuzz_fetch_source(${MLIRFUZZ_DEFAULT_MLIR_DIR} tree)
  set(MLIRFUZZ_MLIR_TESTS ${tree}/mlir/test)
  return()
endif()

mlirfuzz_check_source(${MLIRFUZZ_LLVM_SOURCE}
  ${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR}.${LLVM_VERSION_PATCH})
set(MLIRFUZZ_MLIR_TESTS ${MLIRFUZZ_LLVM_SOURCE}/mlir/test)

# LLVM's build records the commit of a checkout. Debian's packages have a version
# that says as much.
find_file(revision_header llvm/Support/VCSRevision.h PATHS ${LLVM_INCLUDE_DIRS}
  NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
if(revision_header AND NOT MLIRFUZZ_DEBIAN_TREE)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${revision_header})
  file(READ ${revision_header} text)
  if(text MATCHES "define LLVM_REVISION R?\"\\(?([0-9a-f]+)")
    string(APPEND MLIRFUZZ_REVISION " at ${CMAKE_MATCH_1}")
  endif()
endif()
