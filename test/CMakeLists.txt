# A project with planted faults. Its library and its tool are a release build.
set(prefix ${CMAKE_CURRENT_BINARY_DIR}/planted)
file(GLOB sources CONFIGURE_DEPENDS planted/*.cpp)
list(FILTER sources EXCLUDE REGEX "/(Harness|planted-opt)\\.cpp$")
add_library(Planted OBJECT EXCLUDE_FROM_ALL ${sources})
target_compile_options(Planted PUBLIC ${MLIRFUZZ_ABI_FLAGS} -DNDEBUG)
target_include_directories(Planted SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
add_executable(planted-opt planted/planted-opt.cpp)
target_link_libraries(planted-opt PRIVATE Planted MLIR LLVM)
set_target_properties(planted-opt PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${prefix}/bin BUILD_RPATH ${LLVM_LIBRARY_DIR})
add_mlir_fuzzer(planted SOURCES planted/Harness.cpp LIBRARIES Planted TARGETS planted
  OPT planted-opt PREFIX ${prefix})
file(CREATE_LINK mlirfuzz ${prefix}/bin/planted-mlirfuzz SYMBOLIC)

add_executable(heap-errors harnesses/Inputs/HeapErrors.cpp ../lib/Runtime/QuickHeap.cpp)
target_link_libraries(heap-errors PRIVATE MLIRFuzzFlags)
set_source_files_properties(harnesses/Inputs/HeapErrors.cpp PROPERTIES COMPILE_OPTIONS -fsanitize=address)
target_link_options(heap-errors PRIVATE -fsanitize=address)
set_target_properties(heap-errors PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${prefix}/bin)

# The lit tests build the example on its own. Here it meets our warnings and linters.
add_subdirectory(../examples/tally tally EXCLUDE_FROM_ALL)
add_dependencies(planted tally-opt tally-fuzz-registration)
set_target_properties(tally-opt PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${prefix}/bin)

cmake_path(SET default_tools NORMALIZE ${MLIRFUZZ_DEFAULT_MLIR_DIR}/../../../bin)
add_test(NAME lit COMMAND ${default_tools}/lit -v ${CMAKE_CURRENT_SOURCE_DIR}
  -Dbuild=${PROJECT_BINARY_DIR} -Dllvm_tools=${LLVM_TOOLS_BINARY_DIR}
  -Dllvm_source=${MLIRFUZZ_LLVM_SOURCE} -Dpinned_dir=${MLIRFUZZ_DEFAULT_MLIR_DIR}
  -Dcmake=${CMAKE_COMMAND}
  -Dmlir_dir=${MLIR_DIR} -Dcache=${MLIRFUZZ_CACHE_DIR})
# It uses all cores by itself.
set_tests_properties(lit PROPERTIES TIMEOUT 3600 RUN_SERIAL ON)
