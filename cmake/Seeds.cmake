# What the programs read at run time, under share/mlirfuzz beside bin/.

file(GLOB_RECURSE data CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  share/* corpus/*.mlir corpus/*.spvasm dictionaries/*)
foreach(file IN LISTS data)
  string(REGEX REPLACE "^share/" "" installed ${file})
  configure_file(${file} ${MLIRFUZZ_SHARE_DIR}/${installed} COPYONLY)
endforeach()
configure_file(${SPIRV_GRAMMAR} ${MLIRFUZZ_SHARE_DIR}/spirv.core.grammar.json COPYONLY)

string(REPLACE "${MLIRFUZZ_LLVM_SOURCE}/" "" instrumented "${MLIRFUZZ_INSTRUMENTED_SOURCES}")
list(JOIN instrumented "\n" instrumented)
file(CONFIGURE OUTPUT ${MLIRFUZZ_SHARE_DIR}/instrumented.txt CONTENT "${instrumented}\n")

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
file(MAKE_DIRECTORY ${MLIRFUZZ_SHARE_DIR}/ops)
add_custom_command(OUTPUT ${MLIRFUZZ_SHARE_DIR}/ops/mlir.json
  COMMAND mlirfuzz-ods ${definitions} -I${source_include} -I${generated_dir}
          -o ${MLIRFUZZ_SHARE_DIR}/ops/mlir.json
  DEPENDS mlirfuzz-ods ${definitions}
  COMMENT "Extracting the definitions of MLIR's ops" VERBATIM)

# The harvest needs the program, but changes only with its own source.
add_custom_command(OUTPUT seeds.stamp
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${MLIRFUZZ_SHARE_DIR}/seeds
  COMMAND $<TARGET_FILE:mlirfuzz> harvest ${MLIRFUZZ_LLVM_SOURCE}/mlir/test
          --out ${MLIRFUZZ_SHARE_DIR}/seeds
  COMMAND ${CMAKE_COMMAND} -E touch seeds.stamp
  DEPENDS lib/Campaign/Harvest.cpp
  COMMENT "Harvesting seeds from MLIR's tests" VERBATIM)
add_custom_target(seeds ALL DEPENDS seeds.stamp ${MLIRFUZZ_SHARE_DIR}/ops/mlir.json)
add_dependencies(seeds mlirfuzz)
