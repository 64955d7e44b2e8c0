# An out-of-tree MLIR project with one dialect, one pass and two planted bugs.
cmake_minimum_required(VERSION 4.4)
project(Tally LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

find_package(MLIR REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)
list(APPEND CMAKE_MODULE_PATH ${MLIR_CMAKE_DIR} ${LLVM_CMAKE_DIR})
include(TableGen)
include(AddLLVM)
include(AddMLIR)
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS} ${PROJECT_BINARY_DIR})

add_mlir_dialect(TallyOps tally)
add_library(Tally Tally.cpp)
add_dependencies(Tally MLIRTallyOpsIncGen)
add_executable(tally-opt tally-opt.cpp)
target_link_libraries(tally-opt PRIVATE Tally MLIR LLVM)
set_target_properties(tally-opt PROPERTIES BUILD_RPATH ${LLVM_LIBRARY_DIR})

# All that fuzzing needs, with Register.cpp.
if(NOT COMMAND add_mlir_fuzzer)
  find_package(MLIRFuzz REQUIRED)
endif()
add_mlir_fuzzer(tally-fuzz SOURCES Register.cpp LIBRARIES Tally OPS TallyOps.td
  TESTS test OPT tally-opt)
