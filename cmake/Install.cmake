# The installation, the package for find_package(MLIRFuzz), and CPack's files.

install(DIRECTORY ${MLIRFUZZ_PREFIX}/bin/ DESTINATION bin USE_SOURCE_PERMISSIONS
  PATTERN mlirfuzz-unittests EXCLUDE PATTERN mlirfuzz-ods EXCLUDE)
install(DIRECTORY ${MLIRFUZZ_PREFIX}/share/mlirfuzz DESTINATION share USE_SOURCE_PERMISSIONS
  PATTERN source EXCLUDE PATTERN link EXCLUDE PATTERN places.cmake EXCLUDE)
install(PROGRAMS scripts/fetch-mlir.sh scripts/fetch-mlir-source.sh scripts/private-apt.sh
  DESTINATION share/mlirfuzz/scripts)
install(FILES ${MLIRFUZZ_PREFIX}/lib/mlirfuzz/prebuilt.o ${MLIRFUZZ_PREFIX}/lib/mlirfuzz/prebuilt.order
  DESTINATION lib/mlirfuzz OPTIONAL)
if(MLIRFUZZ_LLVM_SOURCE)
  # Reports quote the source, and more of it is instrumented on demand.
  foreach(folder lib test/lib)
    install(DIRECTORY ${MLIRFUZZ_LLVM_SOURCE}/mlir/${folder}/
      DESTINATION share/mlirfuzz/source/mlir/${folder})
  endforeach()
  install(FILES ${MLIRFUZZ_LLVM_SOURCE}/mlir/LICENSE.TXT DESTINATION share/mlirfuzz/source/mlir)
endif()
if(MLIRFUZZ_OVERLAY_ARCHIVES)
  install(CODE "execute_process(COMMAND [[${PROJECT_SOURCE_DIR}/cmake/install-links.sh]]
    [[${PROJECT_BINARY_DIR}]] \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\" COMMAND_ERROR_IS_FATAL ANY)")
endif()
install(FILES README.md CHANGELOG.md DESTINATION share/doc/mlirfuzz)
install(DIRECTORY docs examples DESTINATION share/doc/mlirfuzz)
install(TARGETS MLIRFuzzAFLMutator DESTINATION lib/mlirfuzz)

set(package lib/cmake/MLIRFuzz)
install(DIRECTORY include/ DESTINATION include)
install(FILES ${MLIRFUZZ_OVERLAY_ARCHIVES} DESTINATION lib/mlirfuzz/overlay)
install(TARGETS MLIRFuzz ${MLIRFUZZ_LAYERS} MLIRFuzzMLIR MLIRFuzzRuntime MLIRFuzzTargets MLIRFuzzCommands
  MLIRFuzzLibFuzzer MLIRFuzzAFL mlirfuzz-ods EXPORT MLIRFuzzExports
  ARCHIVE DESTINATION lib/mlirfuzz OBJECTS DESTINATION lib/mlirfuzz)
install(EXPORT MLIRFuzzExports DESTINATION ${package})
include(CMakePackageConfigHelpers)
configure_package_config_file(cmake/MLIRFuzzConfig.cmake.in MLIRFuzzConfig.cmake
  INSTALL_DESTINATION ${package})
write_basic_package_version_file(MLIRFuzzConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/MLIRFuzzConfig.cmake
  ${PROJECT_BINARY_DIR}/MLIRFuzzConfigVersion.cmake
  cmake/AddMLIRFuzzer.cmake cmake/Flags.cmake cmake/blame-flags.txt DESTINATION ${package})
install(PROGRAMS cmake/record-link.sh DESTINATION ${package})
install(FILES cmake/overlay/ReleaseLayout.h cmake/overlay/coverage-ignore.txt
  DESTINATION ${package}/overlay)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME mlirfuzz)
set(CPACK_PACKAGE_CONTACT "The mlirfuzz developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Coverage-guided fuzzer for MLIR")
set(CPACK_PACKAGE_DESCRIPTION
  "Fuzzes MLIR's parser, verifier and passes, and reduces and ranks what it finds.")
set(CPACK_THREADS 0)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(llvm ${LLVM_VERSION_MAJOR})
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "libllvm${llvm} (>= 1:${LLVM_PACKAGE_VERSION}~), mlir-${llvm}-tools")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS afl++)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "clang-${llvm}, libclang-rt-${llvm}-dev, libmlir-${llvm}-dev, lld-${llvm}, spirv-tools, cmake, ninja-build, patchelf")
include(CPack)
