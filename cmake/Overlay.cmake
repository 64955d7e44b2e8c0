# The overlay: chosen MLIR libraries, recompiled with assertions, sanitizers and
# coverage, and linked ahead of the installed archives.
#
# Adds them to MLIRFuzzMLIR. Sets MLIRFUZZ_OVERLAY_LIBRARIES and
# MLIRFUZZ_OVERLAY_ARCHIVES.

include(${CMAKE_CURRENT_LIST_DIR}/Plan.cmake)

mlirfuzz_select_libraries(libraries)
mlirfuzz_plan_overlay("${libraries}" ${PROJECT_BINARY_DIR})
list(TRANSFORM libraries REPLACE ".*:" "" OUTPUT_VARIABLE MLIRFUZZ_OVERLAY_LIBRARIES)
list(TRANSFORM libraries REPLACE ".*:(.*)" "${LLVM_LIBRARY_DIR}/lib\\1.a" OUTPUT_VARIABLE prebuilt)
set(MLIRFUZZ_OVERLAY_ARCHIVES ${archives})
set(MLIRFUZZ_INSTRUMENTED_SOURCES ${instrumented_sources})

add_custom_command(OUTPUT overlay.stamp
  COMMAND ${build_overlay}
  COMMAND ${CMAKE_COMMAND} -E touch overlay.stamp
  BYPRODUCTS ${archives}
  DEPENDS ${PROJECT_BINARY_DIR}/overlay-plan.cmake ${PROJECT_BINARY_DIR}/overlay-inputs.cmake
          ${instrumented_sources} ${prebuilt}
  COMMENT "Building the instrumented MLIR in ${overlay}"
  USES_TERMINAL VERBATIM)
add_custom_target(mlirfuzz-overlay DEPENDS overlay.stamp)
add_dependencies(MLIRFuzzMLIR mlirfuzz-overlay)

# As link options the archives precede every object, so that the instrumented
# copy of each inline function is the one that the linker keeps.
set(response ${PROJECT_BINARY_DIR}/overlay.rsp)
list(TRANSFORM archives REPLACE "^.*/" "$<INSTALL_PREFIX>/lib/mlirfuzz/overlay/"
  OUTPUT_VARIABLE installed)
list(JOIN installed , installed)
target_link_options(MLIRFuzzMLIR INTERFACE $<BUILD_INTERFACE:-Wl,@${response}>
  $<INSTALL_INTERFACE:-Wl,--whole-archive,${installed},--no-whole-archive>)
set_property(TARGET MLIRFuzzMLIR APPEND PROPERTY INTERFACE_LINK_DEPENDS
  "$<BUILD_INTERFACE:${archives};${response}>")
