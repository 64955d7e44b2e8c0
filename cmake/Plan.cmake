# Says how to compile MLIR's libraries as code under test. This also works in
# script mode, for Extend.cmake and Patch.cmake.

include(${CMAKE_CURRENT_LIST_DIR}/Profiles.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Edits.cmake)

set(include_dirs ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
list(REMOVE_DUPLICATES include_dirs)
set(compile ${CMAKE_CXX_COMPILER} -std=c++17 -w ${MLIRFUZZ_ABI_FLAGS}
  ${MLIRFUZZ_INSTRUMENT_FLAGS} -ffunction-sections -fdebug-compilation-dir=.
  -ffile-prefix-map=${MLIRFUZZ_LLVM_SOURCE}/=)
if(CMAKE_SYSROOT)
  list(APPEND compile --sysroot=${CMAKE_SYSROOT})
endif()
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

# Writes `plan`, the recipe's PLAN, into `folder`. Sets `build_overlay`, the
# command that carries it out.
function(mlirfuzz_write_plan plan folder)
  string(APPEND plan
    "add_custom_command(OUTPUT \${pch} APPEND DEPENDS \"${LLVM_LIBRARY_DIR}/libMLIRPass.a\")\n")
  file(CONFIGURE OUTPUT ${folder}/overlay-plan.cmake CONTENT "@plan@" @ONLY)
  file(CONFIGURE OUTPUT ${folder}/overlay-inputs.cmake CONTENT [[
set(COMPILE "@compile@" CACHE STRING "" FORCE)
set(AR "@MLIRFUZZ_AR@" CACHE STRING "" FORCE)
set(TABLEGEN "@LLVM_TOOLS_BINARY_DIR@/mlir-tblgen" CACHE STRING "" FORCE)
set(INCLUDE_DIRS "@include_dirs@" CACHE STRING "" FORCE)
set(PLAN "@folder@/overlay-plan.cmake" CACHE STRING "" FORCE)
]] @ONLY)

  cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
  set(build_overlay flock ${overlay} sh -c
    [["$0" --log-level=ERROR -G Ninja -C "$3" -S "$1/recipe" -B "$1/build" >/dev/null && "$0" --build "$1/build" -j "$2"]]
    ${CMAKE_COMMAND} ${overlay} ${cores} ${folder}/overlay-inputs.cmake)
  return(PROPAGATE build_overlay)
endfunction()

# Plans the archives of `libraries`, which are entries of the index, in `folder`.
# Its overlay.rsp links them. Sets `archives`, `instrumented_sources`, and
# `build_overlay`, the command that builds them.
function(mlirfuzz_plan_overlay libraries folder)
  set(plan "")
  set(archives "")
  set(instrumented_sources "")
  foreach(entry IN LISTS libraries)
    string(REGEX MATCH "(.*):(.*)" _ ${entry})
    set(directory ${MLIRFUZZ_LLVM_SOURCE}/mlir/${CMAKE_MATCH_1})
    set(library ${CMAKE_MATCH_2})
    set(prebuilt ${LLVM_LIBRARY_DIR}/lib${library}.a)
    mlirfuzz_library_sources(${library} ${directory} sources)
    list(APPEND instrumented_sources ${sources})
    list(LENGTH sources count)
    math(EXPR last "${count} - 1")
    foreach(first RANGE 0 ${last} 10)
      list(SUBLIST sources ${first} 10 group)
      set(name ${library}-${first})
      mlirfuzz_apply_edits(group name)
      list(JOIN group "\" \"" group)
      set(archive ${overlay}/build/lib/${name}.a)
      # In a user's build tree, the prebuilt archive is renewed when a header changes.
      string(APPEND plan "overlay_group(${name} \"${directory}\" \"${prebuilt}\" \"${group}\")\n"
        "add_custom_command(OUTPUT \"${archive}\" APPEND DEPENDS \"${prebuilt}\")\n")
      list(APPEND archives ${archive})
    endforeach()
  endforeach()
  mlirfuzz_write_plan("${plan}" ${folder})
  list(JOIN archives "\"\n\"" quoted)
  file(CONFIGURE OUTPUT ${folder}/overlay.rsp
    CONTENT "--whole-archive\n\"${quoted}\"\n--no-whole-archive\n")
  return(PROPAGATE archives instrumented_sources build_overlay)
endfunction()
