# A project with planted faults, under a prefix of its own so that campaigns do
# not take its harness for one of theirs.
set(prefix ${CMAKE_CURRENT_BINARY_DIR}/planted)
file(MAKE_DIRECTORY ${prefix})
file(CREATE_LINK ${PROJECT_BINARY_DIR}/share ${prefix}/share SYMBOLIC)

add_library(Planted OBJECT planted/Planted.cpp)
target_link_libraries(Planted PUBLIC MLIRFuzzFlags)
target_compile_options(Planted PRIVATE ${MLIRFUZZ_INSTRUMENT_FLAGS})
add_mlir_fuzzer(planted SOURCES planted/Harness.cpp LINK Planted)
add_executable(planted-mlirfuzz)
target_link_libraries(planted-mlirfuzz PRIVATE MLIRFuzzCommands Planted MLIRFuzzRuntime)
set_target_properties(mlir-planted-fuzzer planted-mlirfuzz PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${prefix}/bin)

add_test(NAME lit COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -v ${CMAKE_CURRENT_SOURCE_DIR}
  -Dbuild=${PROJECT_BINARY_DIR} -Dllvm_tools=${LLVM_TOOLS_BINARY_DIR}
  -Dllvm_source=${MLIRFUZZ_LLVM_SOURCE} -Dcmake=${CMAKE_COMMAND})
set_tests_properties(lit PROPERTIES TIMEOUT 2400)
