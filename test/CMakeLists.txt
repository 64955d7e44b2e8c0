# A project with planted faults. It has no tool of its own to confirm them on.
add_library(Planted OBJECT EXCLUDE_FROM_ALL planted/Planted.cpp)
target_link_libraries(Planted PRIVATE MLIRFuzzFlags)
set(prefix ${CMAKE_CURRENT_BINARY_DIR}/planted)
add_mlir_fuzzer(planted SOURCES planted/Harness.cpp LIBRARIES Planted TARGETS planted
  OPT ${LLVM_TOOLS_BINARY_DIR}/mlir-opt PREFIX ${prefix})
file(CREATE_LINK mlirfuzz ${prefix}/bin/planted-mlirfuzz SYMBOLIC)

# The lit tests build the example on its own. Here it meets our warnings and linters.
add_subdirectory(../examples/tally tally EXCLUDE_FROM_ALL)
add_dependencies(planted tally-opt tally-fuzz-registration)
set_target_properties(tally-opt PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${prefix}/bin)

add_test(NAME lit COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -v ${CMAKE_CURRENT_SOURCE_DIR}
  -Dbuild=${PROJECT_BINARY_DIR} -Dllvm_tools=${LLVM_TOOLS_BINARY_DIR}
  -Dllvm_source=${MLIRFUZZ_LLVM_SOURCE} -Dcmake=${CMAKE_COMMAND}
  -Dmlir_dir=${MLIR_DIR} -Dcache=${MLIRFUZZ_CACHE_DIR})
set_tests_properties(lit PROPERTIES TIMEOUT 3600)
