file(GLOB sources CONFIGURE_DEPENDS *.cpp)
mlirfuzz_library(MLIRFuzzTargets OBJECT ${sources})
target_precompile_headers(MLIRFuzzTargets PRIVATE <mlirfuzz/Engine/Target.h>)
target_compile_options(MLIRFuzzTargets PRIVATE "SHELL:-Xclang -fno-pch-timestamp")
