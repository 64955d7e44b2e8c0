# What the programs of every project read at run time, under share/mlirfuzz.

set(share ${MLIRFUZZ_PREFIX}/share/mlirfuzz)
file(GLOB_RECURSE data CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  share/* corpus/* dictionaries/*)
foreach(file IN LISTS data)
  string(REGEX REPLACE "^share/" "" installed ${file})
  configure_file(${file} ${share}/${installed} COPYONLY)
endforeach()
configure_file(${SPIRV_GRAMMAR} ${share}/spirv.core.grammar.json COPYONLY)

file(CREATE_LINK ${MLIRFUZZ_LLVM_SOURCE} ${share}/source SYMBOLIC)
string(REPLACE "${MLIRFUZZ_LLVM_SOURCE}/" "" instrumented "${MLIRFUZZ_INSTRUMENTED_SOURCES}")
list(JOIN instrumented "\n" instrumented)
file(CONFIGURE OUTPUT ${share}/mlir-sources.txt CONTENT "${instrumented}\n")

# The ODS files that define ops are those that op classes were generated from.
list(GET MLIR_INCLUDE_DIRS -1 generated_dir)
set(source_include ${MLIRFUZZ_LLVM_SOURCE}/mlir/include)
file(GLOB_RECURSE candidates RELATIVE ${source_include} ${source_include}/mlir/*.td)
set(definitions "")
foreach(candidate IN LISTS candidates)
  cmake_path(GET candidate PARENT_PATH folder)
  cmake_path(GET candidate STEM stem)
  if(EXISTS ${source_include}/${folder}/CMakeLists.txt)
    file(READ ${source_include}/${folder}/CMakeLists.txt text)
    string(REPLACE LLVM_TARGET_DEFINITIONS @ text "${text}")
    if(text MATCHES "add_mlir_dialect\\(${stem} |@ ${stem}\\.td\\)[^@]*-gen-op-decls")
      list(APPEND definitions ${source_include}/${candidate})
    endif()
  endif()
endforeach()
file(MAKE_DIRECTORY ${share}/ops)
add_custom_command(OUTPUT ${share}/ops/mlir.json
  COMMAND mlirfuzz-ods ${definitions} -I${source_include} -I${generated_dir}
          -o ${share}/ops/mlir.json
  DEPENDS mlirfuzz-ods ${definitions}
  COMMENT "Extracting the definitions of MLIR's ops" VERBATIM)

add_custom_target(mlirfuzz-data DEPENDS ${share}/ops/mlir.json)
add_dependencies(mlirfuzz-data MLIRFuzzAFLMutator)
