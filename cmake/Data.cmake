# What the programs of every project read at run time, under share/mlirfuzz.

set(share ${MLIRFUZZ_PREFIX}/share/mlirfuzz)
file(GLOB_RECURSE data CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  share/* corpus/* dictionaries/*)
foreach(file IN LISTS data)
  string(REGEX REPLACE "^share/" "" installed ${file})
  configure_file(${file} ${share}/${installed} COPYONLY)
endforeach()
configure_file(${SPIRV_GRAMMAR} ${share}/spirv.core.grammar.json COPYONLY)

file(CONFIGURE OUTPUT ${share}/revision.txt CONTENT "${MLIRFUZZ_REVISION}\n")
if(MLIRFUZZ_LLVM_SOURCE)
  file(CREATE_LINK ${MLIRFUZZ_LLVM_SOURCE} ${share}/source SYMBOLIC)
endif()
string(REPLACE "${MLIRFUZZ_LLVM_SOURCE}/" "" instrumented "${MLIRFUZZ_INSTRUMENTED_SOURCES}")
list(JOIN instrumented "\n" instrumented)
file(CONFIGURE OUTPUT ${share}/mlir-sources.txt CONTENT "${instrumented}\n")

# The ODS files that define ops are those that op classes were generated from.
list(GET MLIR_INCLUDE_DIRS 0 source_dir)
list(GET MLIR_INCLUDE_DIRS -1 generated_dir)
file(GLOB_RECURSE headers RELATIVE ${generated_dir} ${generated_dir}/mlir/*.h.inc)
set(definitions "")
foreach(header IN LISTS headers)
  file(READ ${generated_dir}/${header} text LIMIT 600)
  if(text MATCHES "Op Declarations.*From: ([^ ]+\\.td)")
    cmake_path(REPLACE_FILENAME header ${CMAKE_MATCH_1})
    list(APPEND definitions ${source_dir}/${header})
  endif()
endforeach()
list(REMOVE_DUPLICATES definitions)
list(TRANSFORM LLVM_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE llvm_includes)
file(MAKE_DIRECTORY ${share}/ops)
add_custom_command(OUTPUT ${share}/ops/mlir.json
  COMMAND mlirfuzz-ods ${definitions} -I${source_dir} -I${generated_dir} ${llvm_includes}
          -o ${share}/ops/mlir.json
  DEPENDS mlirfuzz-ods ${definitions}
  COMMENT "Extracting the definitions of MLIR's ops" VERBATIM)

add_custom_target(mlirfuzz-data DEPENDS ${share}/ops/mlir.json)
add_dependencies(mlirfuzz-data MLIRFuzzAFLMutator)
