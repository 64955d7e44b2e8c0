cmake_minimum_required(VERSION 4.4)

# The sanitizers and libFuzzer must be of one release, so the default compiler
# is the one that belongs to the default MLIR.
if(NOT DEFINED CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  set(CMAKE_C_COMPILER clang-22)
  set(CMAKE_CXX_COMPILER clang++-22)
endif()
project(MLIRFuzz VERSION 0.1.0 LANGUAGES C CXX)

option(MLIRFUZZ_BUILD_TESTS "Build the tests" OFF)
option(MLIRFUZZ_WERROR "Treat warnings in mlirfuzz's own source as errors" OFF)

set(MLIRFUZZ_DEFAULT_MLIR_DIR /usr/lib/llvm-22/lib/cmake/mlir)
find_package(MLIR REQUIRED CONFIG HINTS ${MLIRFUZZ_DEFAULT_MLIR_DIR})
find_package(SPIRV-Tools REQUIRED CONFIG)
find_file(SPIRV_GRAMMAR spirv/unified1/spirv.core.grammar.json REQUIRED)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(CheckSourceCompiles)
check_source_compiles(CXX [[
  #include <version>
  #if defined(__GLIBCXX__) && _GLIBCXX_RELEASE < 16
  #error
  #endif
  int main() {}]] MLIRFUZZ_HAS_CURRENT_LIBRARY)
if(NOT MLIRFUZZ_HAS_CURRENT_LIBRARY)
  unset(MLIRFUZZ_HAS_CURRENT_LIBRARY CACHE)
  message(FATAL_ERROR "mlirfuzz needs the C++ library of GCC 16 or later, and Clang has found an "
    "older one. Add -DCMAKE_CXX_FLAGS=--gcc-install-dir=DIR, where DIR is the folder of "
    "`g++-16 -print-libgcc-file-name`.")
endif()

# The build folder has the layout of an installation.
set(MLIRFUZZ_PREFIX ${PROJECT_BINARY_DIR} CACHE INTERNAL "")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${MLIRFUZZ_PREFIX}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${MLIRFUZZ_PREFIX}/lib/mlirfuzz)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers
  $<$<BOOL:${MLIRFUZZ_WERROR}>:-Werror>)

include(cmake/Flags.cmake)
target_include_directories(MLIRFuzzFlags INTERFACE ${PROJECT_SOURCE_DIR}/include)
include(cmake/MLIR.cmake)
include(cmake/AddMLIRFuzzer.cmake)
add_subdirectory(lib)
add_subdirectory(tools)
add_subdirectory(fuzzers)
include(cmake/Data.cmake)

# Under FetchContent the other project needs only what add_mlir_fuzzer() uses.
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Upstream.cmake)
  include(cmake/Install.cmake)
endif()

if(MLIRFUZZ_BUILD_TESTS)
  enable_testing()
  add_subdirectory(unittests)
  add_subdirectory(test)
endif()
