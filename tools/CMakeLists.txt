file(GLOB sources CONFIGURE_DEPENDS mlirfuzz/*.cpp)
mlirfuzz_library(MLIRFuzzCommands OBJECT ${sources})
target_precompile_headers(MLIRFuzzCommands PRIVATE mlirfuzz/Commands.h)
target_compile_options(MLIRFuzzCommands PRIVATE "SHELL:-Xclang -fno-pch-timestamp")

add_executable(mlirfuzz-ods mlirfuzz-ods/mlirfuzz-ods.cpp)
target_link_options(mlirfuzz-ods PRIVATE -fuse-ld=lld)
target_link_libraries(mlirfuzz-ods PRIVATE MLIRFuzzFlags
  ${LLVM_LIBRARY_DIR}/libMLIRTableGen.a ${LLVM_LIBRARY_DIR}/libLLVMTableGen.a
  ${llvm_libraries})
