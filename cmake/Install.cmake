# The installation, the package for find_package(MLIRFuzz), and CPack's files.

install(DIRECTORY ${MLIRFUZZ_PREFIX}/bin/ DESTINATION bin USE_SOURCE_PERMISSIONS
  PATTERN mlirfuzz-unittests EXCLUDE PATTERN mlirfuzz-ods EXCLUDE)
install(DIRECTORY ${MLIRFUZZ_PREFIX}/share/mlirfuzz DESTINATION share
  PATTERN source EXCLUDE)
# Reports quote the source, and the seeds are made from its tests.
foreach(folder lib test/lib)
  install(DIRECTORY ${MLIRFUZZ_LLVM_SOURCE}/mlir/${folder}/
    DESTINATION share/mlirfuzz/source/mlir/${folder}
    FILES_MATCHING PATTERN *.cpp PATTERN *.h)
endforeach()
install(FILES ${MLIRFUZZ_LLVM_SOURCE}/mlir/LICENSE.TXT DESTINATION share/mlirfuzz/source/mlir)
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
  "clang-${llvm}, libclang-rt-${llvm}-dev, libmlir-${llvm}-dev, lld-${llvm}, spirv-tools")
include(CPack)
