find_package(GTest REQUIRED CONFIG)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(mlirfuzz-unittests ${sources})
target_link_libraries(mlirfuzz-unittests PRIVATE
  MLIRFuzzUpstream MLIRFuzz MLIRFuzzRuntime GTest::gmock GTest::gtest_main)
add_test(NAME unittests COMMAND mlirfuzz-unittests --gtest_brief=1)
set_tests_properties(unittests PROPERTIES TIMEOUT 1200)
