# The programs that fuzz MLIR's own dialects and passes.

set(MLIRFUZZ_REGISTRATION "" CACHE FILEPATH
  "A source that registers only some of MLIR, for an MLIR that is built in part")

set(registration ${MLIRFUZZ_REGISTRATION})
if(NOT registration)
  set(registration lib/Upstream/Upstream.cpp)
  # Only mlir-opt's main() has the list of test passes. Upstream.cpp calls a copy
  # of it, and stands in for the driver that it ends with.
  set(archive ${LLVM_LIBRARY_DIR}/libMLIRMlirOptMain.a)
  if(NOT EXISTS ${archive})
    message(FATAL_ERROR "${archive} is missing. Build MLIR's target MLIRMlirOptMain.")
  endif()
  set(opt_main ${PROJECT_BINARY_DIR}/lib/libMLIRFuzzOptMain.a)
  add_custom_command(OUTPUT ${opt_main}
    COMMAND ${CMAKE_OBJCOPY} --redefine-sym main=mlirfuzzOptMain --redefine-sym
      _ZN4mlir11MlirOptMainEiPPcN4llvm9StringRefERNS_15DialectRegistryE=mlirfuzzTakeRegistry
      ${archive} ${opt_main}
    DEPENDS ${archive} VERBATIM)
  add_custom_target(mlirfuzz-opt-main DEPENDS ${opt_main})

  # Upstream's two tools, test passes included, with the instrumentation.
  add_executable(mlirfuzz-opt)
  target_link_libraries(mlirfuzz-opt PRIVATE ${archive} MLIRFuzzRuntime)
  if(MLIRFUZZ_LLVM_SOURCE)
    add_executable(mlirfuzz-translate
      ${MLIRFUZZ_LLVM_SOURCE}/mlir/tools/mlir-translate/mlir-translate.cpp)
    target_compile_definitions(mlirfuzz-translate PRIVATE MLIR_INCLUDE_TESTS)
    target_compile_options(mlirfuzz-translate PRIVATE -w)
    target_link_libraries(mlirfuzz-translate PRIVATE MLIRFuzzFlags MLIRFuzzRuntime)
  endif()
endif()

file(GLOB MLIRFUZZ_HARVEST_SOURCE ${PROJECT_SOURCE_DIR}/lib/Campaign/Harvest*.cpp
  ${PROJECT_SOURCE_DIR}/lib/Case/Formats/*.cpp)
file(GLOB targets RELATIVE ${PROJECT_SOURCE_DIR}/fuzzers fuzzers/*.cpp)
list(TRANSFORM targets REPLACE "\\.cpp$" "")
add_mlir_fuzzer(upstream SOURCES ${registration} TARGETS ${targets}
  TESTS ${MLIRFUZZ_MLIR_TESTS} LINK ${opt_main}
  OPT ${LLVM_TOOLS_BINARY_DIR}/mlir-opt PREFIX ${MLIRFUZZ_PREFIX})
if(opt_main)
  add_dependencies(upstream-registration mlirfuzz-opt-main)
endif()
