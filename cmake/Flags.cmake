# How code is compiled for the MLIR that has been found.
#
#   MLIRFuzzFlags       for all code: MLIR's ABI, and assertions
#   MLIRFuzzUnderTest   on top of that, for code under test

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  message(FATAL_ERROR "mlirfuzz needs Clang. Configure a new build folder with "
    "CC=clang-${LLVM_VERSION_MAJOR} CXX=clang++-${LLVM_VERSION_MAJOR}.")
endif()

set(MLIRFUZZ_SANITIZERS -fsanitize=address,signed-integer-overflow,shift,array-bounds)
file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/blame-flags.txt blame_flags REGEX "^-")
set(MLIRFUZZ_INSTRUMENT_FLAGS -O1 ${MLIRFUZZ_SANITIZERS} -fno-sanitize-recover=all
  -fsanitize-coverage=inline-8bit-counters,pc-table ${blame_flags})

# Only NDEBUG may differ from the installed build.
separate_arguments(MLIRFUZZ_ABI_FLAGS NATIVE_COMMAND "${LLVM_DEFINITIONS}")
list(APPEND MLIRFUZZ_ABI_FLAGS -fno-exceptions -funwind-tables)
if(NOT LLVM_ENABLE_RTTI)
  list(APPEND MLIRFUZZ_ABI_FLAGS -fno-rtti)
endif()

add_library(MLIRFuzzFlags INTERFACE)
# Code under test keeps its own standard, and MLIR's headers need no more.
target_compile_features(MLIRFuzzFlags INTERFACE cxx_std_17)
target_compile_options(MLIRFuzzFlags INTERFACE
  ${MLIRFUZZ_ABI_FLAGS} -O1 -gline-tables-only -UNDEBUG -fno-omit-frame-pointer
  -fdebug-info-for-profiling)
if(NOT LLVM_ENABLE_ASSERTIONS)
  target_compile_options(MLIRFuzzFlags INTERFACE
    --include=${CMAKE_CURRENT_LIST_DIR}/overlay/ReleaseLayout.h)
endif()
target_include_directories(MLIRFuzzFlags SYSTEM INTERFACE
  ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})

add_library(MLIRFuzzUnderTest INTERFACE)
target_link_libraries(MLIRFuzzUnderTest INTERFACE MLIRFuzzFlags)
target_compile_options(MLIRFuzzUnderTest INTERFACE ${MLIRFUZZ_INSTRUMENT_FLAGS}
  -fsanitize-coverage-ignorelist=${CMAKE_CURRENT_LIST_DIR}/overlay/coverage-ignore.txt)
