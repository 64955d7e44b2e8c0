# Turns MLIRFUZZ_PROFILE into the MLIR libraries to instrument and their sources.

# Every profile has these, as patterns over "<folder under mlir/>:<library>".
set(profile_base
  "^lib/(IR|Support|AsmParser|Parser|Bytecode|Pass|Transforms|Interfaces|Analysis)[/:]"
  ":MLIR(Rewrite|Dialect|DialectUtils|TestIR)$")
set(profile_core
  ":MLIR(Tosa|SCF|Arith|Func|Tensor|MemRef|ControlFlow|GPU|Affine|Vector|SparseTensor|SPIRV|UB)Dialect$"
  ":MLIR(ArithUtils|TosaTransforms|SPIRVDeserialization|SPIRVBinaryUtils)$"
  # The translations. The llvm dialect is left out: it adds a tenth to a cold build.
  "^lib/Target/(LLVMIR|Cpp|Wasm|SPIRV)[/:]" ":MLIR(EmitC|WasmSSA)Dialect$")
set(profile_all ${profile_core} "^lib/(Dialect|Conversion|Rewrite|Target/(SMTLIB|IRDLToCpp))[/:]")

# Sets `out` to "<folder>:<library>" for each library that is both defined in
# the source tree and installed as an archive.
function(mlirfuzz_index_libraries out)
  set(root ${MLIRFUZZ_LLVM_SOURCE}/mlir)
  set(index "")
  file(GLOB_RECURSE lists RELATIVE ${root} ${root}/lib/CMakeLists.txt)
  foreach(list IN LISTS lists ITEMS test/lib/IR/CMakeLists.txt)
    cmake_path(GET list PARENT_PATH folder)
    file(STRINGS ${root}/${list} calls REGEX "^ *add_mlir_[a-z_]*library\\(")
    foreach(call IN LISTS calls)
      string(REGEX REPLACE ".*library\\((MLIR)?([A-Za-z0-9]*).*" "MLIR\\2" name "${call}")
      if(EXISTS ${LLVM_LIBRARY_DIR}/lib${name}.a)
        list(APPEND index ${folder}:${name})
      endif()
    endforeach()
  endforeach()
  set(${out} ${index} PARENT_SCOPE)
endfunction()

# Sets `out` to the entries of the index that MLIRFUZZ_PROFILE selects.
function(mlirfuzz_select_libraries out)
  mlirfuzz_index_libraries(index)
  set(patterns ${profile_base})
  string(REPLACE "," ";" items "${MLIRFUZZ_PROFILE}")
  foreach(item IN LISTS items)
    if(item MATCHES "^(core|all)$")
      list(APPEND patterns ${profile_${item}})
    elseif(item MATCHES "^MLIR" AND "${index};" MATCHES ":${item};")
      list(APPEND patterns ":${item}$")
      if(item MATCHES "TransformOps$")
        list(APPEND patterns ":MLIRTransformDialect$")
      endif()
    else()
      mlirfuzz_dialect_folder(${item} folder)
      list(APPEND patterns "^lib/Dialect/${folder}[/:]")
    endif()
  endforeach()
  list(JOIN patterns "|" pattern)
  set(selected ${index})
  list(FILTER selected INCLUDE REGEX "${pattern}")
  # The Transform dialect has symbols that exist only with assertions, and that
  # its extensions then need.
  if(NOT "${selected}" MATCHES "lib/Dialect/Transform/")
    list(FILTER selected EXCLUDE REGEX "/TransformOps:")
  else()
    list(FILTER index INCLUDE REGEX ":MLIRTransformDialect$")
    list(APPEND selected ${index})
    list(REMOVE_DUPLICATES selected)
  endif()
  set(${out} ${selected} PARENT_SCOPE)
endfunction()

# Sets `out` to the folder under lib/Dialect of the dialect named as in IR.
function(mlirfuzz_dialect_folder dialect out)
  set(root ${MLIRFUZZ_LLVM_SOURCE}/mlir/include/mlir/Dialect)
  file(GLOB_RECURSE definitions RELATIVE ${root} ${root}/*.td)
  foreach(definition IN LISTS definitions)
    file(READ ${root}/${definition} text)
    if(text MATCHES ": *Dialect *{[^}]*let name = \"${dialect}\"")
      string(REGEX REPLACE "/.*" "" folder ${definition})
      set(${out} ${folder} PARENT_SCOPE)
      return()
    endif()
  endforeach()
  message(FATAL_ERROR "MLIRFUZZ_PROFILE names '${dialect}', which is not core, "
    "all, none, a dialect (such as linalg) or a library (such as MLIRSCFTransforms).")
endfunction()

# Sets `out` to the sources of `library`: those that its archive has objects of.
function(mlirfuzz_library_sources library directory out)
  if(library STREQUAL "MLIRTestIR")
    # The rest of this library needs the test dialect's uninstalled headers.
    set(${out} ${directory}/TestVisitors.cpp PARENT_SCOPE)
    return()
  endif()
  execute_process(COMMAND ${MLIRFUZZ_AR} t
    ${LLVM_LIBRARY_DIR}/lib${library}.a
    OUTPUT_VARIABLE members COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[^\n]+\\.cpp" members "${members}")
  list(REMOVE_DUPLICATES members)
  if(NOT LLVM_ENABLE_ASSERTIONS)
    # Its assertions need the statistics that ReleaseLayout.h turns off.
    list(REMOVE_ITEM members PassStatistics.cpp)
  endif()
  set(sources "")
  file(READ ${directory}/CMakeLists.txt text)
  foreach(member IN LISTS members)
    string(REGEX MATCHALL "[ \t\n(]([A-Za-z0-9_./]+/)?${member}" paths "${text}")
    if(NOT paths)
      set(paths " ${member}")
    endif()
    list(TRANSFORM paths REPLACE "^.(.*)" "${directory}/\\1")
    list(APPEND sources ${paths})
  endforeach()
  list(REMOVE_DUPLICATES sources)
  set(${out} ${sources} PARENT_SCOPE)
endfunction()
