# Our own code has no counters, even if CXXFLAGS ask for them: they would only
# slow the mutators down and add noise to the coverage.
function(mlirfuzz_library name)
  add_library(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE $<BUILD_INTERFACE:MLIRFuzzFlags>)
  target_compile_options(${name} PRIVATE -fno-sanitize=fuzzer-no-link)
  target_compile_definitions(${name} PRIVATE MLIRFUZZ_VERSION="${PROJECT_VERSION}")
endfunction()

# What every program on the instrumented MLIR needs.
mlirfuzz_library(MLIRFuzzRuntime OBJECT Runtime/Sanitizers.cpp Runtime/Coverage.cpp)
target_link_libraries(MLIRFuzzRuntime PUBLIC MLIRFuzzMLIR)
foreach(check add_overflow sub_overflow mul_overflow negate_overflow
    divrem_overflow shift_out_of_bounds out_of_bounds)
  target_link_options(MLIRFuzzRuntime INTERFACE
    LINKER:--wrap=__ubsan_handle_${check}_abort)
endforeach()
target_link_options(MLIRFuzzRuntime INTERFACE
  LINKER:--wrap=__sanitizer_cov_8bit_counters_init,--wrap=__sanitizer_cov_pcs_init)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS Support/*.cpp Case/*.cpp Execute/*.cpp
  Mutate/*.cpp Engine/*.cpp Triage/*.cpp Reduce/*.cpp Campaign/*.cpp Report/*.cpp)
mlirfuzz_library(MLIRFuzz STATIC ${sources}
  Harness/Harness.cpp Harness/Screen.cpp Harness/SharedCorpus.cpp)
# A distribution's SPIRV-Tools needs libstdc++, also if the rest has libc++.
target_link_libraries(MLIRFuzz PRIVATE SPIRV-Tools-static -l:libstdc++.so.6)
target_precompile_headers(MLIRFuzz PRIVATE Precompiled.h)
# A package upgrade can give a header an older date, which no rebuild would follow.
target_compile_options(MLIRFuzz PRIVATE "SHELL:-Xclang -fno-pch-timestamp")

set(fold _ZN4mlir9Operation4foldERN4llvm15SmallVectorImplINS_12OpFoldResultEEE)
set(fold_operands
  _ZN4mlir9Operation4foldEN4llvm8ArrayRefINS_9AttributeEEERNS1_15SmallVectorImplINS_12OpFoldResultEEE)
list(GET MLIR_INCLUDE_DIRS -1 include_dir)
target_compile_definitions(MLIRFuzz PRIVATE MLIRFUZZ_INCLUDE_DIR="${include_dir}"
  MLIRFUZZ_FOLD="${fold}" MLIRFUZZ_FOLD_OPERANDS="${fold_operands}")
target_link_options(MLIRFuzz INTERFACE LINKER:--wrap=${fold},--wrap=${fold_operands})

mlirfuzz_library(MLIRFuzzLibFuzzer OBJECT Harness/LibFuzzer.cpp)
mlirfuzz_library(MLIRFuzzAFL OBJECT Harness/AFL.cpp)

add_library(MLIRFuzzAFLMutator MODULE Harness/AFLMutator.cpp)
set_target_properties(MLIRFuzzAFLMutator PROPERTIES OUTPUT_NAME afl-mutator PREFIX "")
# afl-fuzz has no sanitizer's runtime.
target_compile_options(MLIRFuzzAFLMutator PRIVATE -O1 -fno-sanitize=all)
target_link_options(MLIRFuzzAFLMutator PRIVATE -fno-sanitize=all)
