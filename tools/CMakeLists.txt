# Upstream's two tools, test passes included, on the overlay.
foreach(tool opt translate)
  add_executable(mlirfuzz-${tool}
    ${MLIRFUZZ_LLVM_SOURCE}/mlir/tools/mlir-${tool}/mlir-${tool}.cpp)
  target_compile_definitions(mlirfuzz-${tool} PRIVATE MLIR_INCLUDE_TESTS)
  target_compile_options(mlirfuzz-${tool} PRIVATE -w)
  target_link_libraries(mlirfuzz-${tool} PRIVATE MLIRFuzzRuntime)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS mlirfuzz/*.cpp)
add_library(MLIRFuzzCommands OBJECT ${sources})
target_link_libraries(MLIRFuzzCommands PUBLIC MLIRFuzz)
add_executable(mlirfuzz)
target_link_libraries(mlirfuzz PRIVATE MLIRFuzzCommands MLIRFuzzUpstream MLIRFuzzRuntime)

add_executable(mlirfuzz-ods mlirfuzz-ods/mlirfuzz-ods.cpp)
target_link_libraries(mlirfuzz-ods PRIVATE MLIRFuzzFlags
  ${LLVM_LIBRARY_DIR}/libMLIRTableGen.a ${LLVM_LIBRARY_DIR}/libLLVMTableGen.a LLVM)
