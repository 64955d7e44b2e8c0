# What a program needs to instrument more of MLIR while it runs.

# The code of each library without instrumentation is laid out in one piece, by
# which lib/Symbols/Prebuilt.cpp knows it.
set(prebuilt "")
set(others ${MLIRFUZZ_OVERLAY_ARCHIVES})
foreach(archive IN LISTS mlir_archives)
  string(REGEX REPLACE "^.*/lib(.*)\\.a$" "\\1" library ${archive})
  # Test code needs headers that are not installed.
  if(library IN_LIST MLIRFUZZ_OVERLAY_LIBRARIES OR library MATCHES "Test|RegisterAll")
    list(APPEND others ${archive})
  else()
    list(APPEND prebuilt ${archive})
  endif()
endforeach()
set(stem ${MLIRFUZZ_PREFIX}/lib/mlirfuzz/prebuilt)
add_custom_command(OUTPUT ${stem}.order ${stem}.o
  COMMAND ${CMAKE_CURRENT_LIST_DIR}/order-prebuilt.sh ${stem} ${CMAKE_NM} ${CMAKE_C_COMPILER}
          ${prebuilt} -- ${others}
  DEPENDS ${CMAKE_CURRENT_LIST_DIR}/order-prebuilt.sh ${prebuilt} ${others}
  COMMENT "Listing the functions of MLIR's prebuilt libraries" VERBATIM)
add_custom_target(mlirfuzz-prebuilt DEPENDS ${stem}.order)
add_dependencies(MLIRFuzzMLIR mlirfuzz-prebuilt)
if(TARGET mlirfuzz-overlay)
  add_dependencies(mlirfuzz-prebuilt mlirfuzz-overlay)
endif()
set(linked $<BUILD_INTERFACE:${stem}>$<INSTALL_INTERFACE:$<INSTALL_PREFIX>/lib/mlirfuzz/prebuilt>)
target_link_options(MLIRFuzzMLIR INTERFACE
  -Wl,${linked}.o,--symbol-ordering-file=${linked}.order,--no-warn-symbol-ordering)
set_property(TARGET MLIRFuzzMLIR APPEND PROPERTY INTERFACE_LINK_DEPENDS $<BUILD_INTERFACE:${stem}.order>)

set(folder ${MLIRFUZZ_PREFIX}/share/mlirfuzz/extend)
file(GLOB files RELATIVE ${CMAKE_CURRENT_LIST_DIR} ${CMAKE_CURRENT_LIST_DIR}/overlay/*)
foreach(file IN LISTS files ITEMS twin.sh extend.sh Extend.cmake patch.sh Patch.cmake
    keep-to-itself.sh Plan.cmake Profiles.cmake Edits.cmake)
  configure_file(${CMAKE_CURRENT_LIST_DIR}/${file} ${folder}/${file} COPYONLY)
endforeach()
set(settings "")
foreach(name CMAKE_CXX_COMPILER CMAKE_CXX_COMPILER_VERSION CMAKE_SYSROOT LLVM_ENABLE_ASSERTIONS
    LLVM_INCLUDE_DIRS LLVM_LIBRARY_DIR LLVM_PACKAGE_VERSION LLVM_TOOLS_BINARY_DIR
    MLIR_INCLUDE_DIRS MLIRFUZZ_ABI_FLAGS MLIRFUZZ_AR MLIRFUZZ_INSTRUMENT_FLAGS)
  string(APPEND settings "set(${name} [[${${name}}]])\n")
endforeach()
file(CONFIGURE OUTPUT ${folder}/settings.cmake CONTENT "@settings@" @ONLY)
# An installation does not get this one: its user has a cache of their own.
file(CONFIGURE OUTPUT ${folder}/places.cmake CONTENT
  "set(MLIRFUZZ_CACHE_DIR [[@MLIRFUZZ_CACHE_DIR@]])\nset(MLIRFUZZ_LLVM_SOURCE [[@MLIRFUZZ_LLVM_SOURCE@]])\n" @ONLY)
