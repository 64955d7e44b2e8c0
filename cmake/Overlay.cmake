# The overlay: chosen MLIR libraries, recompiled with assertions, sanitizers and
# coverage, and linked ahead of the installed archives.
#
# Adds them to MLIRFuzzMLIR, and sets MLIRFUZZ_OVERLAY_ARCHIVES.

include(${CMAKE_CURRENT_LIST_DIR}/Profiles.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Edits.cmake)

set(include_dirs ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
list(REMOVE_DUPLICATES include_dirs)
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
add_custom_target(mlirfuzz-overlay DEPENDS overlay.stamp)
add_dependencies(MLIRFuzzMLIR mlirfuzz-overlay)

# As link options the archives precede every object, so that the instrumented
# copy of each inline function is the one that the linker keeps.
list(JOIN archives "\"\n\"" quoted)
set(response ${PROJECT_BINARY_DIR}/overlay.rsp)
file(CONFIGURE OUTPUT ${response}
  CONTENT "--whole-archive\n\"${quoted}\"\n--no-whole-archive\n")
list(TRANSFORM archives REPLACE "^.*/" "$<INSTALL_PREFIX>/lib/mlirfuzz/overlay/"
  OUTPUT_VARIABLE installed)
list(JOIN installed , installed)
target_link_options(MLIRFuzzMLIR INTERFACE $<BUILD_INTERFACE:-Wl,@${response}>
  $<INSTALL_INTERFACE:-Wl,--whole-archive,${installed},--no-whole-archive>)
set_property(TARGET MLIRFuzzMLIR PROPERTY INTERFACE_LINK_DEPENDS
  "$<BUILD_INTERFACE:${archives};${response}>")
set(MLIRFUZZ_OVERLAY_ARCHIVES ${archives})
