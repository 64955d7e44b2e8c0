cmake_minimum_required(VERSION 3.25)

# The sanitizers and libFuzzer must be of one release, so the default compiler
# is the one that belongs to the default MLIR.
if(NOT DEFINED CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  set(CMAKE_C_COMPILER clang-22)
  set(CMAKE_CXX_COMPILER clang++-22)
endif()
project(MLIRFuzz VERSION 0.1.0 LANGUAGES C CXX)
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  message(FATAL_ERROR "mlirfuzz needs Clang: unset CXX, or run scripts/build.sh.")
endif()

option(MLIRFUZZ_BUILD_TESTS "Build the tests" OFF)
option(MLIRFUZZ_WERROR "Treat warnings in mlirfuzz's own source as errors" OFF)

find_package(MLIR REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)
find_package(SPIRV-Tools REQUIRED CONFIG)
find_file(SPIRV_GRAMMAR spirv/unified1/spirv.core.grammar.json REQUIRED)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(MLIRFUZZ_SHARE_DIR ${PROJECT_BINARY_DIR}/share/mlirfuzz)

include(cmake/Overlay.cmake)
include(cmake/AddMLIRFuzzer.cmake)

add_subdirectory(lib)
add_subdirectory(tools)
add_subdirectory(fuzzers)
include(cmake/Seeds.cmake)

if(MLIRFUZZ_BUILD_TESTS)
  enable_testing()
  add_subdirectory(unittests)
  add_subdirectory(test)
endif()
