# add_mlir_fuzzer(), which docs/projects.md describes.

set(MLIRFUZZ_LIBFUZZER -fsanitize=fuzzer CACHE STRING "What links libFuzzer")
find_file(MLIRFUZZ_AFL_RUNTIME afl-compiler-rt.o PATH_SUFFIXES lib/afl)

# Makes `copy`, the sources of `library` once more, as code under test.
function(mlirfuzz_instrument_library library copy sources_var)
  # MLIR's own functions keep the sources in an object library.
  set(owner ${library})
  if(TARGET obj.${library})
    set(owner obj.${library})
  endif()
  get_target_property(listed ${owner} SOURCES)
  get_target_property(folder ${owner} SOURCE_DIR)
  list(FILTER listed INCLUDE REGEX "\\.(cpp|cc|cxx)$")
  set(sources "")
  foreach(source IN LISTS listed)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${folder} NORMALIZE)
    list(APPEND sources ${source})
  endforeach()
  add_library(${copy} OBJECT ${sources})
  target_include_directories(${copy} PUBLIC $<TARGET_PROPERTY:${owner},INCLUDE_DIRECTORIES>)
  target_compile_definitions(${copy} PRIVATE $<TARGET_PROPERTY:${owner},COMPILE_DEFINITIONS>)
  target_link_libraries(${copy} PRIVATE MLIRFuzzUnderTest)
  # That generates what the sources include.
  add_dependencies(${copy} ${library})
  set(${sources_var} ${sources} PARENT_SCOPE)
endfunction()

# Makes the share/ of `prefix`: what every project has, and what `name` adds.
function(mlirfuzz_add_data name prefix)
  set(share ${prefix}/share/mlirfuzz)
  set(common ${MLIRFUZZ_PREFIX}/share/mlirfuzz)
  set(outputs "")
  # The programs read these, so they must not run while one is being written.
  set(definitions "")
  if(arg_OPS)
    set(definitions ${share}/ops/project.json)
  endif()
  file(MAKE_DIRECTORY ${share}/ops)
  if(NOT prefix STREQUAL MLIRFUZZ_PREFIX)
    file(MAKE_DIRECTORY ${prefix}/lib/mlirfuzz)
    foreach(file extend frames.txt report revision.txt spirv.core.grammar.json source ops/mlir.json
        ../../lib/mlirfuzz/afl-mutator.so)
      file(CREATE_LINK ${common}/${file} ${share}/${file} SYMBOLIC)
    endforeach()
    list(APPEND outputs ${share}/dictionaries/mlir.dict)
    add_custom_command(OUTPUT ${share}/dictionaries/mlir.dict
      COMMAND ${name}-command dictionaries --out ${share}/dictionaries
      DEPENDS ${name}-command ${definitions} VERBATIM)
  endif()

  file(STRINGS ${common}/mlir-sources.txt lines)
  list(APPEND lines ${instrumented})
  list(JOIN lines "\n" lines)
  file(CONFIGURE OUTPUT ${share}/instrumented.txt CONTENT "@lines@\n" @ONLY)
  file(GENERATE OUTPUT ${share}/opt.txt CONTENT "${opt}\n")

  if(arg_OPS)
    get_property(folders DIRECTORY PROPERTY INCLUDE_DIRECTORIES)
    list(APPEND folders $<TARGET_PROPERTY:${name}-registration,INCLUDE_DIRECTORIES>)
    list(APPEND outputs ${share}/ops/project.json)
    add_custom_command(OUTPUT ${share}/ops/project.json
      COMMAND mlirfuzz-ods ${arg_OPS} "-I$<JOIN:${folders},;-I>" -o ${share}/ops/project.json
      DEPENDS mlirfuzz-ods ${arg_OPS} COMMAND_EXPAND_LISTS VERBATIM)
  endif()

  if(arg_TESTS)
    # The harvest needs the program, but is not repeated for each change to that.
    list(TRANSFORM arg_TESTS APPEND /* OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE tests CONFIGURE_DEPENDS ${patterns})
    list(APPEND outputs ${prefix}/seeds.stamp)
    add_custom_command(OUTPUT ${prefix}/seeds.stamp
      COMMAND ${CMAKE_COMMAND} -E rm -rf ${share}/seeds
      COMMAND $<TARGET_FILE:${name}-command> harvest ${arg_TESTS} --out ${share}/seeds
      COMMAND ${CMAKE_COMMAND} -E touch ${prefix}/seeds.stamp
      DEPENDS ${tests} ${definitions} ${MLIRFUZZ_HARVEST_SOURCE}
      COMMENT "Harvesting seeds for ${name}" VERBATIM)
  else()
    file(MAKE_DIRECTORY ${share}/seeds)
  endif()
  add_custom_target(${name} ALL DEPENDS ${outputs})
  if(TARGET mlirfuzz-data)
    add_dependencies(${name}-command mlirfuzz-data)
  endif()
endfunction()

function(add_mlir_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "OPT;PREFIX" "SOURCES;LIBRARIES;INSTRUMENT;LINK;OPS;TESTS;TARGETS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES OR NOT arg_OPT MATCHES "-opt(-[0-9]+)?$")
    message(FATAL_ERROR "add_mlir_fuzzer(${name}) needs SOURCES, and OPT with a "
      "program whose name ends in -opt. It also takes LIBRARIES, INSTRUMENT, LINK, "
      "OPS, TESTS, TARGETS and PREFIX.")
  endif()
  foreach(list INSTRUMENT OPS TESTS)
    list(TRANSFORM arg_${list} PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/ REGEX "^[^/]")
  endforeach()
  if(NOT arg_PREFIX)
    set(arg_PREFIX ${CMAKE_BINARY_DIR}/${name})
  endif()
  if(NOT arg_TARGETS)
    set(arg_TARGETS parser verifier passes wrong-code)
  endif()

  set(copies "")
  set(instrumented "")
  foreach(library IN LISTS arg_LIBRARIES)
    mlirfuzz_instrument_library(${library} ${name}-${library} sources)
    list(APPEND copies ${name}-${library})
    list(APPEND instrumented ${sources})
  endforeach()
  if(arg_INSTRUMENT)
    add_library(${name}-instrumented OBJECT ${arg_INSTRUMENT})
    target_link_libraries(${name}-instrumented PRIVATE MLIRFuzzUnderTest)
    list(APPEND copies ${name}-instrumented)
    list(APPEND instrumented ${arg_INSTRUMENT})
  endif()
  add_library(${name}-registration OBJECT ${arg_SOURCES})
  target_compile_features(${name}-registration PRIVATE cxx_std_23)
  set_target_properties(${name}-registration PROPERTIES CXX_SCAN_FOR_MODULES OFF)
  target_link_libraries(${name}-registration PRIVATE MLIRFuzzFlags ${copies} ${arg_LINK})

  # One program for each engine has all targets. Its name selects one.
  set(parts command libfuzzer)
  set(command_entry MLIRFuzzCommands)
  set(command_file mlirfuzz)
  set(libfuzzer_entry MLIRFuzzLibFuzzer ${MLIRFUZZ_LIBFUZZER})
  set(libfuzzer_file mlirfuzz-libfuzzer)
  set(libfuzzer_suffix fuzzer)
  if(MLIRFUZZ_AFL_RUNTIME)
    list(APPEND parts afl)
    set(afl_entry MLIRFuzzAFL ${MLIRFUZZ_AFL_RUNTIME})
    set(afl_file mlirfuzz-afl)
    set(afl_suffix fuzzer-afl)
  endif()
  file(MAKE_DIRECTORY ${arg_PREFIX}/bin)
  foreach(part IN LISTS parts)
    add_executable(${name}-${part})
    # The code under test comes first, so that its copies of inline functions stay.
    target_link_libraries(${name}-${part} PRIVATE ${copies} ${name}-registration
      ${${part}_entry} MLIRFuzzTargets MLIRFuzzRuntime MLIRFuzz ${arg_LINK})
    set_target_properties(${name}-${part} PROPERTIES
      OUTPUT_NAME ${${part}_file} RUNTIME_OUTPUT_DIRECTORY ${arg_PREFIX}/bin CXX_LINKER_LAUNCHER
      "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/record-link.sh;${arg_PREFIX}/share/mlirfuzz/link/${${part}_file}")
    if(DEFINED ${part}_suffix)
      foreach(target IN LISTS arg_TARGETS)
        file(CREATE_LINK ${${part}_file} ${arg_PREFIX}/bin/mlir-${target}-${${part}_suffix} SYMBOLIC)
      endforeach()
    endif()
  endforeach()

  set(opt ${arg_OPT})
  if(TARGET ${arg_OPT})
    set(opt $<TARGET_FILE:${arg_OPT}>)
    add_dependencies(${name}-command ${arg_OPT})
  endif()
  mlirfuzz_add_data(${name} ${arg_PREFIX})
  list(TRANSFORM parts PREPEND ${name}-)
  add_dependencies(${name} ${parts})
endfunction()
