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

# One library a folder, the lowest first. Each may use only those before it.
set(layers Support Internals Case Fault Interpret Refine Execute Intake Sandbox Symbols
  Mutate Engine Triage Reduce Campaign Report Harness)
set(entry_points Harness/LibFuzzer.cpp Harness/AFL.cpp Harness/AFLMutator.cpp)

# MLIR's functions that Internals/Hooks.cpp stands in for.
set(fold _ZN4mlir9Operation4foldERN4llvm15SmallVectorImplINS_12OpFoldResultEEE)
set(fold_operands
  _ZN4mlir9Operation4foldEN4llvm8ArrayRefINS_9AttributeEEERNS1_15SmallVectorImplINS_12OpFoldResultEEE)
set(options _ZN4mlir6detail11PassOptions15parseFromStringEN4llvm9StringRefERNS2_11raw_ostreamE)
list(GET MLIR_INCLUDE_DIRS -1 include_dir)

set(libraries "")
set(archives "")
foreach(layer IN LISTS layers)
  set(library MLIRFuzz${layer})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${layer}/*.cpp)
  list(REMOVE_ITEM sources ${entry_points})
  mlirfuzz_library(${library} STATIC ${sources})
  target_compile_definitions(${library} PRIVATE MLIRFUZZ_INCLUDE_DIR="${include_dir}"
    MLIRFUZZ_FOLD="${fold}" MLIRFUZZ_FOLD_OPERANDS="${fold_operands}"
    MLIRFUZZ_OPTIONS="${options}")
  # A package upgrade can give a header an older date, which no rebuild would follow.
  target_compile_options(${library} PRIVATE "SHELL:-Xclang -fno-pch-timestamp")
  if(libraries)
    target_precompile_headers(${library} REUSE_FROM MLIRFuzzSupport)
    list(GET libraries -1 below)
    target_link_libraries(${library} INTERFACE ${below})
  else()
    target_precompile_headers(${library} PRIVATE Precompiled.h)
  endif()
  list(APPEND libraries ${library})
  list(APPEND archives $<TARGET_FILE:${library}>)
endforeach()
set(MLIRFUZZ_LAYERS ${libraries} PARENT_SCOPE)
target_link_options(MLIRFuzzInternals INTERFACE
  LINKER:--wrap=${fold},--wrap=${fold_operands},--wrap=${options})
# A distribution's SPIRV-Tools needs libstdc++, also if the rest has libc++.
target_link_libraries(MLIRFuzzCase INTERFACE SPIRV-Tools-static -l:libstdc++.so.6)

add_custom_command(OUTPUT layers.stamp
  COMMAND ${PROJECT_SOURCE_DIR}/cmake/check-layers.sh ${CMAKE_CXX_COMPILER}
          $<TARGET_OBJECTS:MLIRFuzzRuntime> -- ${archives}
  COMMAND ${CMAKE_COMMAND} -E touch layers.stamp
  DEPENDS MLIRFuzzRuntime ${libraries}
  COMMENT "Linking each layer with only those below it" COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(mlirfuzz-layers ALL DEPENDS layers.stamp)

add_library(MLIRFuzz INTERFACE)
target_link_libraries(MLIRFuzz INTERFACE MLIRFuzzHarness)

# The heap works in memory that ASan forbids, also where CXXFLAGS ask for ASan.
set_source_files_properties(Runtime/QuickHeap.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
mlirfuzz_library(MLIRFuzzLibFuzzer OBJECT Harness/LibFuzzer.cpp Runtime/QuickHeap.cpp)
mlirfuzz_library(MLIRFuzzAFL OBJECT Harness/AFL.cpp Runtime/QuickHeap.cpp)

add_library(MLIRFuzzAFLMutator MODULE Harness/AFLMutator.cpp)
set_target_properties(MLIRFuzzAFLMutator PROPERTIES OUTPUT_NAME afl-mutator PREFIX "")
# afl-fuzz has no sanitizer's runtime.
target_compile_options(MLIRFuzzAFLMutator PRIVATE -O1 -fno-sanitize=all)
target_link_options(MLIRFuzzAFLMutator PRIVATE -fno-sanitize=all)
