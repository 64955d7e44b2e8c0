# The MLIR under test, and the target MLIRFuzzMLIR that links it.
#
# Sets MLIRFUZZ_INSTRUMENTED_SOURCES, and what Source.cmake does.

if(DEFINED ENV{XDG_CACHE_HOME})
  set(default_cache $ENV{XDG_CACHE_HOME}/mlirfuzz)
else()
  set(default_cache $ENV{HOME}/.cache/mlirfuzz)
endif()
set(MLIRFUZZ_CACHE_DIR ${default_cache} CACHE PATH
  "Where MLIR's source and instrumented objects are kept")
set(MLIRFUZZ_PROFILE core CACHE STRING
  "What to instrument: core, all, a list of these, dialects and libraries, or none")

include(${CMAKE_CURRENT_LIST_DIR}/Source.cmake)
# The scripts also use the llvm-nm and llvm-objcopy beside it, which the MLIR under
# test may lack.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-prog-name=llvm-ar
  OUTPUT_VARIABLE MLIRFUZZ_AR OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
if(NOT EXISTS ${LLVM_LIBRARY_DIR}/libMLIRIR.a)
  message(FATAL_ERROR "${LLVM_LIBRARY_DIR} has no libMLIRIR.a. Build MLIR first, and "
    "without BUILD_SHARED_LIBS.")
endif()
# A type's id comes from its name, which each compiler spells in its own way.
if(LLVM_BUILD_MAIN_SRC_DIR)
  load_cache(${LLVM_BINARY_DIR} READ_WITH_PREFIX tree_ CMAKE_CXX_COMPILER)
  execute_process(COMMAND ${tree_CMAKE_CXX_COMPILER} --version OUTPUT_VARIABLE version)
  if(version MATCHES "Free Software Foundation")
    message(FATAL_ERROR "${LLVM_BINARY_DIR} is built with GCC, and MLIR's code from GCC and "
      "Clang cannot be mixed. Configure it with -DCMAKE_CXX_COMPILER=clang++.")
  endif()
endif()

add_library(MLIRFuzzMLIR INTERFACE)
target_link_options(MLIRFuzzMLIR INTERFACE ${MLIRFUZZ_SANITIZERS} -fuse-ld=lld -no-pie)

# The imported targets cannot be used: those of the test passes bring libMLIR.so.
file(GLOB mlir_archives ${LLVM_LIBRARY_DIR}/libMLIR*.a)
list(FILTER mlir_archives EXCLUDE REGEX "libMLIR(CAPI|MlirOptMain|Tblgen)[^/]*$")

if(NOT MLIRFUZZ_PROFILE STREQUAL "none")
  if(MLIRFUZZ_LLVM_SOURCE)
    include(${CMAKE_CURRENT_LIST_DIR}/Overlay.cmake)
  endif()
  include(${CMAKE_CURRENT_LIST_DIR}/OnDemand.cmake)
elseif(LLVM_ENABLE_ASSERTIONS)
  file(GLOB_RECURSE MLIRFUZZ_INSTRUMENTED_SOURCES ${MLIRFUZZ_LLVM_SOURCE}/mlir/lib/*.cpp)
else()
  message(FATAL_ERROR "MLIRFUZZ_PROFILE=none needs an MLIR with assertions, ASan "
    "and coverage of its own. Make one with scripts/build-mlir.sh, and set MLIR_DIR.")
endif()

if(TARGET LLVM)
  set(llvm_libraries LLVM)
else()
  file(GLOB llvm_libraries ${LLVM_LIBRARY_DIR}/libLLVM*.a)
  list(APPEND llvm_libraries LLVMSupport)
endif()
target_link_libraries(MLIRFuzzMLIR INTERFACE ${mlir_archives} ${llvm_libraries})
