# How the project's own code is compiled, and how a harness is made.

# Our code has assertions, but no instrumentation: it would only slow the
# mutators down and add noise to the coverage.
add_library(MLIRFuzzFlags INTERFACE)
target_compile_options(MLIRFuzzFlags INTERFACE
  ${MLIRFUZZ_ABI_FLAGS} -O1 -gline-tables-only -UNDEBUG -fno-omit-frame-pointer
  -fdebug-info-for-profiling
  # libstdc++ 12 warns of its own use of what it has deprecated.
  -U__DEPRECATED
  -Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${MLIRFUZZ_WERROR}>:-Werror>)
target_include_directories(MLIRFuzzFlags INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_include_directories(MLIRFuzzFlags SYSTEM INTERFACE
  ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})

# add_mlir_fuzzer(<target> SOURCES <file>... [LINK <library>...])
#
# Makes the libFuzzer harness mlir-<target>-fuzzer. The sources define
# mlirfuzz::harnessTarget(); they or the libraries define
# mlirfuzz::registerProject().
function(add_mlir_fuzzer target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  add_executable(mlir-${target}-fuzzer ${arg_SOURCES})
  target_link_libraries(mlir-${target}-fuzzer PRIVATE
    MLIRFuzzLibFuzzer ${arg_LINK} MLIRFuzz MLIRFuzzRuntime)
endfunction()
