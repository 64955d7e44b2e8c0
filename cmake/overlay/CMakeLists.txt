# Recompiles chosen MLIR libraries against the installed headers.
#
# Overlay.cmake copies this folder into the cache and configures it there, so
# that every checkout shares the objects. Inputs: LLVM_SOURCE, COMPILE (the
# compiler and its flags), AR, TABLEGEN, INCLUDE_DIRS and PLAN (a script that
# calls overlay_group() once for each archive).
cmake_minimum_required(VERSION 4.4)
project(MLIRFuzzOverlay NONE)

set(pch ${PROJECT_BINARY_DIR}/Common.pch)
add_custom_command(OUTPUT ${pch}
  COMMAND ${COMPILE} -fpch-instantiate-templates -Xclang -fno-pch-timestamp
          -x c++-header ${PROJECT_SOURCE_DIR}/Common.h -o ${pch}
  COMMENT "Precompiling MLIR's headers" VERBATIM)

# Declarative rewrite patterns are the only generated code that is not installed.
function(generate_rewriters directory outputs_var)
  file(READ ${directory}/CMakeLists.txt text)
  set(${outputs_var} "" PARENT_SCOPE)
  if(NOT text MATCHES "LLVM_TARGET_DEFINITIONS ([^)]+)\\)[ \n]*mlir_tablegen\\(([^ ]+) -gen-rewriters")
    return()
  endif()
  set(output ${PROJECT_BINARY_DIR}/generated/${CMAKE_MATCH_2})
  set(${outputs_var} ${output} PARENT_SCOPE)
  if(NOT TARGET ${CMAKE_MATCH_2})
    list(TRANSFORM INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE includes)
    add_custom_command(OUTPUT ${output}
      COMMAND ${TABLEGEN} -gen-rewriters ${includes} -I${directory}
              ${directory}/${CMAKE_MATCH_1} -o ${output}
      VERBATIM)
    add_custom_target(${CMAKE_MATCH_2} DEPENDS ${output})
  endif()
endfunction()

function(overlay_group name directory prebuilt)
  generate_rewriters(${directory} generated)
  set(archive ${PROJECT_BINARY_DIR}/lib/${name}.a)
  add_custom_command(OUTPUT ${archive}
    COMMAND bash ${PROJECT_SOURCE_DIR}/compile-group.sh ${archive} ${AR} ${prebuilt} ${ARGN}
            -- ${COMPILE} -include-pch ${pch} -I${directory}
            -I${PROJECT_BINARY_DIR}/generated
    DEPENDS ${pch} ${generated} ${ARGN}
    COMMENT "Instrumenting ${name}" VERBATIM)
  add_custom_target(${name} ALL DEPENDS ${archive})
endfunction()

include(${PLAN})
