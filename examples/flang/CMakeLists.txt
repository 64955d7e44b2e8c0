# Fuzzes Flang's FIR and HLFIR, from Debian's libflang-22-dev and flang-22. It shows
# a project whose libraries are prebuilt. docs/projects.md has the steps.
cmake_minimum_required(VERSION 4.4)
project(FlangFuzz LANGUAGES C CXX)

set(FLANG_SOURCE_DIR "" CACHE PATH "The flang/ folder of the llvm-project that MLIR is from")
set(FLANG_FOLDERS Dialect HLFIR/IR HLFIR/Transforms Transforms CACHE STRING
  "The folders under lib/Optimizer to instrument")
if(NOT EXISTS ${FLANG_SOURCE_DIR}/lib/Optimizer)
  message(FATAL_ERROR "Set FLANG_SOURCE_DIR to Flang's source; see docs/projects.md.")
endif()

find_package(MLIRFuzz REQUIRED)
find_path(FLANG_INCLUDE_DIR flang/Optimizer/Dialect/FIROps.h HINTS ${LLVM_INCLUDE_DIRS} REQUIRED)
find_program(FIR_OPT fir-opt HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
include_directories(SYSTEM ${FLANG_INCLUDE_DIR})
add_compile_definitions(FLANG_LITTLE_ENDIAN=1)

list(TRANSFORM FLANG_FOLDERS REPLACE ".+" "${FLANG_SOURCE_DIR}/lib/Optimizer/\\0/*.cpp"
  OUTPUT_VARIABLE patterns)
file(GLOB sources ${patterns})
file(GLOB archives ${LLVM_LIBRARY_DIR}/lib*.a)
list(FILTER archives INCLUDE REGEX "/lib(CUF|FIR|HLFIR|MIF|Flang|Fortran)[^/]*$")

set(ops ${FLANG_SOURCE_DIR}/include/flang/Optimizer)
add_mlir_fuzzer(flang-fuzz SOURCES Register.cpp INSTRUMENT ${sources} LINK ${archives}
  OPS ${ops}/Dialect/FIROps.td ${ops}/HLFIR/HLFIROps.td
  TESTS ${FLANG_SOURCE_DIR}/test/Fir ${FLANG_SOURCE_DIR}/test/HLFIR ${FLANG_SOURCE_DIR}/test/Transforms
  OPT ${FIR_OPT})

# Nearly all of the sources include these, which takes most of their time.
target_precompile_headers(flang-fuzz-instrumented PRIVATE
  <flang/Optimizer/Builder/FIRBuilder.h> <flang/Optimizer/HLFIR/HLFIROps.h>
  <mlir/Dialect/OpenMP/OpenMPDialect.h> <mlir/Pass/Pass.h> <mlir/Transforms/DialectConversion.h>)
target_compile_options(flang-fuzz-instrumented PRIVATE -w)
