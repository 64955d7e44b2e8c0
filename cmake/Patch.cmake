# For patch.sh: compiles the files that sources.txt lists in each of TWINS, and
# writes what links them to its objects.rsp.
cmake_minimum_required(VERSION 4.4)

file(REAL_PATH ${CMAKE_CURRENT_LIST_DIR} here)
include(${here}/settings.cmake)
include(${here}/places.cmake OPTIONAL)
# Each twin has a tree of its own, which the flags below name.
set(MLIRFUZZ_LLVM_SOURCE none)
# This compiles several times as fast, and gives each block of code a counter.
list(APPEND MLIRFUZZ_INSTRUMENT_FLAGS -O0 -fsanitize-coverage=no-prune)
include(${here}/Plan.cmake)

# Sets `name`, that of the archive of `source` in `twin`.
macro(name_archive)
  string(SHA1 name ${twin}/${source})
  string(SUBSTRING ${name} 0 8 name)
  cmake_path(GET source STEM stem)
  string(PREPEND name ${stem}-patch-)
endmacro()

set(plan "set(common \${COMPILE})\n")
foreach(twin IN LISTS TWINS)
  set(tree ${twin}/share/mlirfuzz/source)
  string(APPEND plan "set(COMPILE \${common} \"-ffile-prefix-map=${tree}/=\")\n")
  file(STRINGS ${twin}/sources.txt sources)
  foreach(source IN LISTS sources)
    name_archive()
    cmake_path(GET source PARENT_PATH folder)
    while(NOT EXISTS ${tree}/${folder}/CMakeLists.txt AND folder MATCHES /)
      cmake_path(GET folder PARENT_PATH folder)
    endwhile()
    string(APPEND plan "overlay_group(${name} \"${tree}/${folder}\" none \"${tree}/${source}\")\n")
  endforeach()
endforeach()
list(GET TWINS 0 first)
mlirfuzz_write_plan("${plan}" ${first})
execute_process(COMMAND ${build_overlay} RESULT_VARIABLE status)
if(status)
  cmake_language(EXIT 1)
endif()

foreach(twin IN LISTS TWINS)
  # The overlay may define the same functions. The first definition counts.
  set(words "--allow-multiple-definition\n--whole-archive\n")
  file(STRINGS ${twin}/sources.txt sources)
  foreach(source IN LISTS sources)
    name_archive()
    execute_process(COMMAND ${here}/keep-to-itself.sh ${MLIRFUZZ_AR}
      ${overlay}/build/lib/${name}.a ${twin}/${name}.a COMMAND_ERROR_IS_FATAL ANY)
    string(APPEND words "\"${twin}/${name}.a\"\n")
  endforeach()
  file(WRITE ${twin}/objects.rsp "${words}--no-whole-archive\n")
endforeach()
