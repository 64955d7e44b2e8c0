# What every program on the overlay needs.
add_library(MLIRFuzzRuntime OBJECT Runtime/Sanitizers.cpp Runtime/Coverage.cpp)
target_link_libraries(MLIRFuzzRuntime PUBLIC MLIRFuzzFlags MLIRFuzzOverlay)
foreach(check add_overflow sub_overflow mul_overflow negate_overflow
    divrem_overflow shift_out_of_bounds out_of_bounds)
  target_link_options(MLIRFuzzRuntime INTERFACE
    LINKER:--wrap=__ubsan_handle_${check}_abort)
endforeach()
target_link_options(MLIRFuzzRuntime INTERFACE
  LINKER:--wrap=__sanitizer_cov_8bit_counters_init,--wrap=__sanitizer_cov_pcs_init)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS Support/*.cpp Case/*.cpp Execute/*.cpp
  Mutate/*.cpp Engine/*.cpp Triage/*.cpp Reduce/*.cpp Campaign/*.cpp Report/*.cpp)
list(FILTER sources EXCLUDE REGEX "Engine/LibFuzzer\\.cpp$")
add_library(MLIRFuzz STATIC ${sources})
target_link_libraries(MLIRFuzz PUBLIC MLIRFuzzFlags PRIVATE SPIRV-Tools-static)
target_precompile_headers(MLIRFuzz PRIVATE Precompiled.h)
# A package upgrade can give a header an older date, which no rebuild would follow.
target_compile_options(MLIRFuzz PRIVATE "SHELL:-Xclang -fno-pch-timestamp")
target_compile_definitions(MLIRFuzz PUBLIC MLIRFUZZ_VERSION="${PROJECT_VERSION}")

set(fold _ZN4mlir9Operation4foldERN4llvm15SmallVectorImplINS_12OpFoldResultEEE)
set(fold_operands
  _ZN4mlir9Operation4foldEN4llvm8ArrayRefINS_9AttributeEEERNS1_15SmallVectorImplINS_12OpFoldResultEEE)
list(GET MLIR_INCLUDE_DIRS -1 include_dir)
target_compile_definitions(MLIRFuzz PRIVATE
  MLIRFUZZ_FOLD="${fold}" MLIRFUZZ_FOLD_OPERANDS="${fold_operands}"
  MLIRFUZZ_STOCK_OPT="${LLVM_TOOLS_BINARY_DIR}/mlir-opt"
  MLIRFUZZ_SOURCE_DIR="${MLIRFUZZ_LLVM_SOURCE}" MLIRFUZZ_INCLUDE_DIR="${include_dir}")
target_link_options(MLIRFuzz INTERFACE LINKER:--wrap=${fold},--wrap=${fold_operands})

add_library(MLIRFuzzLibFuzzer OBJECT Engine/LibFuzzer.cpp)
target_link_libraries(MLIRFuzzLibFuzzer PUBLIC MLIRFuzzFlags)
target_link_options(MLIRFuzzLibFuzzer INTERFACE -fsanitize=fuzzer)

add_library(MLIRFuzzUpstream OBJECT Upstream/Upstream.cpp)
target_link_libraries(MLIRFuzzUpstream PUBLIC MLIRFuzzFlags)
target_compile_definitions(MLIRFuzzUpstream PRIVATE MLIR_INCLUDE_TESTS)
target_include_directories(MLIRFuzzUpstream SYSTEM PRIVATE
  ${MLIRFUZZ_LLVM_SOURCE}/mlir/tools/mlir-opt)
