find_package(GTest REQUIRED CONFIG)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(mlirfuzz-unittests ${sources})
target_link_libraries(mlirfuzz-unittests PRIVATE
  MLIRFuzzFlags upstream-registration MLIRFuzz MLIRFuzzRuntime GTest::gmock GTest::gtest_main)
# If libc++ is installed, its cxxabi.h lies among LLVM's headers and clashes.
target_compile_definitions(mlirfuzz-unittests PRIVATE GTEST_HAS_CXXABI_H_=0)
foreach(shard RANGE 3)
  add_test(NAME unittests-${shard} COMMAND mlirfuzz-unittests --gtest_brief=1)
  set_tests_properties(unittests-${shard} PROPERTIES TIMEOUT 1200
    ENVIRONMENT "GTEST_TOTAL_SHARDS=4;GTEST_SHARD_INDEX=${shard}")
endforeach()
