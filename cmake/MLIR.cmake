# The MLIR under test: its source, and the target MLIRFuzzMLIR that links it.
#
# Sets MLIRFUZZ_LLVM_SOURCE and MLIRFUZZ_INSTRUMENTED_SOURCES.

if(DEFINED ENV{XDG_CACHE_HOME})
  set(default_cache $ENV{XDG_CACHE_HOME}/mlirfuzz)
else()
  set(default_cache $ENV{HOME}/.cache/mlirfuzz)
endif()
set(MLIRFUZZ_CACHE_DIR ${default_cache} CACHE PATH
  "Where MLIR's source and instrumented objects are kept")
set(MLIRFUZZ_LLVM_SOURCE_DIR "" CACHE PATH
  "The llvm-project tree of the MLIR in MLIR_DIR (default: Debian's source package)")
set(MLIRFUZZ_PROFILE core CACHE STRING
  "What to instrument: core, all, a list of these, dialects and libraries, or none")

if(MLIRFUZZ_LLVM_SOURCE_DIR)
  set(MLIRFUZZ_LLVM_SOURCE ${MLIRFUZZ_LLVM_SOURCE_DIR})
else()
  set(MLIRFUZZ_LLVM_SOURCE ${MLIRFUZZ_CACHE_DIR}/llvm-${LLVM_PACKAGE_VERSION})
  file(LOCK ${MLIRFUZZ_CACHE_DIR} DIRECTORY)
  if(NOT EXISTS ${MLIRFUZZ_LLVM_SOURCE})
    message(STATUS "Fetching the source of MLIR ${LLVM_PACKAGE_VERSION}")
    file(REAL_PATH ${MLIR_DIR}/MLIRConfig.cmake installed_file)
    execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/fetch-mlir-source.sh
      ${installed_file} ${MLIRFUZZ_LLVM_SOURCE} COMMAND_ERROR_IS_FATAL ANY)
  endif()
  file(LOCK ${MLIRFUZZ_CACHE_DIR} DIRECTORY RELEASE)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/CheckSource.cmake)
mlirfuzz_check_source(${MLIRFUZZ_LLVM_SOURCE}
  ${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR}.${LLVM_VERSION_PATCH})

add_library(MLIRFuzzMLIR INTERFACE)
target_link_options(MLIRFuzzMLIR INTERFACE ${MLIRFUZZ_SANITIZERS} -fuse-ld=lld -no-pie)

if(NOT MLIRFUZZ_PROFILE STREQUAL "none")
  include(${CMAKE_CURRENT_LIST_DIR}/Overlay.cmake)
elseif(LLVM_ENABLE_ASSERTIONS)
  file(GLOB_RECURSE MLIRFUZZ_INSTRUMENTED_SOURCES ${MLIRFUZZ_LLVM_SOURCE}/mlir/lib/*.cpp)
else()
  message(FATAL_ERROR "MLIRFUZZ_PROFILE=none needs an MLIR with assertions, ASan "
    "and coverage of its own. Make one with scripts/build-mlir.sh, and set MLIR_DIR.")
endif()

# The imported targets cannot be used: those of the test passes bring libMLIR.so.
file(GLOB mlir_archives ${LLVM_LIBRARY_DIR}/libMLIR*.a)
list(FILTER mlir_archives EXCLUDE REGEX "libMLIR(CAPI|MlirOptMain|Tblgen)[^/]*$")
if(TARGET LLVM)
  set(llvm_libraries LLVM)
else()
  file(GLOB llvm_libraries ${LLVM_LIBRARY_DIR}/libLLVM*.a)
  list(APPEND llvm_libraries LLVMSupport)
endif()
target_link_libraries(MLIRFuzzMLIR INTERFACE ${mlir_archives} ${llvm_libraries})
