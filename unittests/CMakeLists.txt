find_package(GTest REQUIRED CONFIG)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(mlirfuzz-unittests ${sources})
target_link_libraries(mlirfuzz-unittests PRIVATE
  MLIRFuzzFlags upstream-registration MLIRFuzz MLIRFuzzRuntime GTest::gmock GTest::gtest_main)
# If libc++ is installed, its cxxabi.h lies among LLVM's headers and clashes.
target_compile_definitions(mlirfuzz-unittests PRIVATE GTEST_HAS_CXXABI_H_=0)
add_test(NAME unittests COMMAND mlirfuzz-unittests --gtest_brief=1)
set_tests_properties(unittests PROPERTIES TIMEOUT 1200)
