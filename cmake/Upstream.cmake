# The programs that fuzz MLIR's own dialects and passes.

set(MLIRFUZZ_REGISTRATION "" CACHE FILEPATH
  "A source that registers only some of MLIR, for an MLIR that is built in part")

set(registration ${MLIRFUZZ_REGISTRATION})
if(NOT registration)
  set(registration lib/Upstream/Upstream.cpp)
  # Upstream's two tools, test passes included, with the instrumentation.
  foreach(tool opt translate)
    add_executable(mlirfuzz-${tool}
      ${MLIRFUZZ_LLVM_SOURCE}/mlir/tools/mlir-${tool}/mlir-${tool}.cpp)
    target_compile_definitions(mlirfuzz-${tool} PRIVATE MLIR_INCLUDE_TESTS)
    target_compile_options(mlirfuzz-${tool} PRIVATE -w)
    target_link_libraries(mlirfuzz-${tool} PRIVATE MLIRFuzzFlags MLIRFuzzRuntime)
  endforeach()
endif()

file(GLOB MLIRFUZZ_HARVEST_SOURCE ${PROJECT_SOURCE_DIR}/lib/Campaign/Harvest*.cpp
  ${PROJECT_SOURCE_DIR}/lib/Case/Formats/*.cpp)
file(GLOB targets RELATIVE ${PROJECT_SOURCE_DIR}/fuzzers fuzzers/*.cpp)
list(TRANSFORM targets REPLACE "\\.cpp$" "")
add_mlir_fuzzer(upstream SOURCES ${registration} TARGETS ${targets}
  TESTS ${MLIRFUZZ_LLVM_SOURCE}/mlir/test
  OPT ${LLVM_TOOLS_BINARY_DIR}/mlir-opt PREFIX ${MLIRFUZZ_PREFIX})
target_compile_definitions(upstream-registration PRIVATE MLIR_INCLUDE_TESTS)
target_include_directories(upstream-registration SYSTEM PRIVATE
  ${MLIRFUZZ_LLVM_SOURCE}/mlir/tools/mlir-opt)
