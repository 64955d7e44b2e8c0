# The overlay: chosen MLIR libraries, recompiled with assertions, sanitizers and
# coverage, and linked ahead of the installed archives.
#
# Defines the target MLIRFuzzOverlay and sets MLIRFUZZ_LLVM_SOURCE.

if(DEFINED ENV{XDG_CACHE_HOME})
  set(default_cache $ENV{XDG_CACHE_HOME}/mlirfuzz)
else()
  set(default_cache $ENV{HOME}/.cache/mlirfuzz)
endif()
set(MLIRFUZZ_CACHE_DIR ${default_cache} CACHE PATH
  "Where MLIR's source and instrumented objects are kept")
set(MLIRFUZZ_LLVM_SOURCE_DIR "" CACHE PATH
  "The llvm-project tree of the MLIR in MLIR_DIR (default: Debian's source package)")

if(MLIRFUZZ_LLVM_SOURCE_DIR)
  set(MLIRFUZZ_LLVM_SOURCE ${MLIRFUZZ_LLVM_SOURCE_DIR})
else()
  set(MLIRFUZZ_LLVM_SOURCE ${MLIRFUZZ_CACHE_DIR}/llvm-${LLVM_PACKAGE_VERSION})
  file(LOCK ${MLIRFUZZ_CACHE_DIR} DIRECTORY)
  if(NOT EXISTS ${MLIRFUZZ_LLVM_SOURCE})
    message(STATUS "Fetching the source of MLIR ${LLVM_PACKAGE_VERSION}")
    file(REAL_PATH ${MLIR_DIR}/MLIRConfig.cmake installed_file)
    execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/fetch-mlir-source.sh
      ${installed_file} ${MLIRFUZZ_LLVM_SOURCE} COMMAND_ERROR_IS_FATAL ANY)
  endif()
  file(LOCK ${MLIRFUZZ_CACHE_DIR} DIRECTORY RELEASE)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/CheckSource.cmake)
mlirfuzz_check_source(${MLIRFUZZ_LLVM_SOURCE}
  ${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR}.${LLVM_VERSION_PATCH})
include(${CMAKE_CURRENT_LIST_DIR}/Profiles.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Edits.cmake)

set(MLIRFUZZ_SANITIZERS
  -fsanitize=address,signed-integer-overflow,shift,array-bounds)
set(MLIRFUZZ_INSTRUMENT_FLAGS
  -O1 ${MLIRFUZZ_SANITIZERS} -fno-sanitize-recover=all
  -fsanitize-coverage=inline-8bit-counters,pc-table
  # Blame needs qualified names for inlined frames, and a frame and a line of
  # its own for each call.
  -gline-tables-only -fdebug-info-for-profiling -fno-omit-frame-pointer
  -fno-optimize-sibling-calls -fno-sanitize-merge
  -mllvm -enable-tail-merge=false)

set(include_dirs ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
list(REMOVE_DUPLICATES include_dirs)
# Only NDEBUG may differ from the installed build.
separate_arguments(MLIRFUZZ_ABI_FLAGS NATIVE_COMMAND "${LLVM_DEFINITIONS}")
list(APPEND MLIRFUZZ_ABI_FLAGS -fno-exceptions -funwind-tables)
if(NOT LLVM_ENABLE_RTTI)
  list(APPEND MLIRFUZZ_ABI_FLAGS -fno-rtti)
endif()
set(compile ${CMAKE_CXX_COMPILER} -std=c++17 -w ${MLIRFUZZ_ABI_FLAGS}
  ${MLIRFUZZ_INSTRUMENT_FLAGS} -ffunction-sections -fdebug-compilation-dir=.
  -ffile-prefix-map=${MLIRFUZZ_LLVM_SOURCE}/=)
foreach(dir IN LISTS include_dirs)
  list(APPEND compile -I${dir} -ffile-prefix-map=${dir}=include)
endforeach()

# The cache entry is keyed by all that decides the objects but the profile, so
# that profiles share the libraries that they have in common.
file(GLOB recipe ${CMAKE_CURRENT_LIST_DIR}/overlay/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${recipe})
set(key "${compile};${CMAKE_CXX_COMPILER_VERSION}")
foreach(file IN LISTS recipe)
  # Rewording a comment or reformatting must not cost a rebuild.
  file(STRINGS ${file} lines REGEX "^ *([^ #/]|#[a-z])")
  string(REPLACE " " "" lines "${lines}")
  string(APPEND key "${lines}")
endforeach()
string(SHA1 key "${key}")
string(SUBSTRING ${key} 0 12 key)
set(overlay ${MLIRFUZZ_CACHE_DIR}/overlay-${LLVM_PACKAGE_VERSION}-${key})
if(NOT EXISTS ${overlay}/recipe)
  file(COPY ${recipe} DESTINATION ${overlay}/recipe)
endif()
list(APPEND compile
  -fsanitize-coverage-ignorelist=${overlay}/recipe/coverage-ignore.txt)
if(NOT LLVM_ENABLE_ASSERTIONS)
  list(APPEND compile --include=${overlay}/recipe/ReleaseLayout.h)
  list(APPEND MLIRFUZZ_ABI_FLAGS --include=${overlay}/recipe/ReleaseLayout.h)
endif()

mlirfuzz_select_libraries(libraries)
set(plan "")
set(archives "")
set(MLIRFUZZ_INSTRUMENTED_SOURCES "")
foreach(entry IN LISTS libraries)
  string(REGEX MATCH "(.*):(.*)" _ ${entry})
  set(directory ${MLIRFUZZ_LLVM_SOURCE}/mlir/${CMAKE_MATCH_1})
  set(library ${CMAKE_MATCH_2})
  mlirfuzz_library_sources(${library} ${directory} sources)
  list(APPEND MLIRFUZZ_INSTRUMENTED_SOURCES ${sources})
  list(LENGTH sources count)
  math(EXPR last "${count} - 1")
  foreach(first RANGE 0 ${last} 10)
    list(SUBLIST sources ${first} 10 group)
    set(name ${library}-${first})
    mlirfuzz_apply_edits(group name)
    list(JOIN group "\" \"" group)
    string(APPEND plan "overlay_group(${name} \"${directory}\" \"${group}\")\n")
    list(APPEND archives ${overlay}/build/lib/${name}.a)
  endforeach()
endforeach()
file(CONFIGURE OUTPUT overlay-plan.cmake CONTENT "${plan}")
file(CONFIGURE OUTPUT overlay-inputs.cmake CONTENT [[
set(COMPILE "@compile@" CACHE STRING "" FORCE)
set(AR "@LLVM_TOOLS_BINARY_DIR@/llvm-ar" CACHE STRING "" FORCE)
set(TABLEGEN "@LLVM_TOOLS_BINARY_DIR@/mlir-tblgen" CACHE STRING "" FORCE)
set(INCLUDE_DIRS "@include_dirs@" CACHE STRING "" FORCE)
set(PLAN "@PROJECT_BINARY_DIR@/overlay-plan.cmake" CACHE STRING "" FORCE)
]] @ONLY)

cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
add_custom_command(OUTPUT overlay.stamp
  COMMAND flock ${overlay} sh -c
    [["$0" --log-level=ERROR -G Ninja -C overlay-inputs.cmake -S "$1/recipe" -B "$1/build" && "$0" --build "$1/build" -j "$2"]]
    ${CMAKE_COMMAND} ${overlay} ${cores}
  COMMAND ${CMAKE_COMMAND} -E touch overlay.stamp
  BYPRODUCTS ${archives}
  DEPENDS ${PROJECT_BINARY_DIR}/overlay-plan.cmake
          ${PROJECT_BINARY_DIR}/overlay-inputs.cmake ${MLIRFUZZ_INSTRUMENTED_SOURCES}
  COMMENT "Building the instrumented MLIR in ${overlay}"
  USES_TERMINAL VERBATIM)
add_custom_target(overlay DEPENDS overlay.stamp)

# The imported targets cannot be used: those of the test passes bring libMLIR.so.
file(GLOB prebuilt ${LLVM_LIBRARY_DIR}/libMLIR*.a)
list(FILTER prebuilt EXCLUDE REGEX "libMLIR(CAPI|MlirOptMain|Tblgen)[^/]*$")

add_library(MLIRFuzzOverlay INTERFACE)
add_dependencies(MLIRFuzzOverlay overlay)
# As link options the archives precede every object, so that the instrumented
# copy of each inline function is the one that the linker keeps.
list(JOIN archives "\"\n\"" quoted)
file(CONFIGURE OUTPUT overlay.rsp
  CONTENT "--whole-archive\n\"${quoted}\"\n--no-whole-archive\n")
target_link_options(MLIRFuzzOverlay INTERFACE
  -Wl,@${PROJECT_BINARY_DIR}/overlay.rsp ${MLIRFUZZ_SANITIZERS}
  --ld-path=${LLVM_TOOLS_BINARY_DIR}/ld.lld -no-pie)
set_property(TARGET MLIRFuzzOverlay PROPERTY INTERFACE_LINK_DEPENDS
  ${archives} ${PROJECT_BINARY_DIR}/overlay.rsp)
target_link_libraries(MLIRFuzzOverlay INTERFACE ${prebuilt} LLVM)
