foreach(target parser verifier bytecode passes tosa-infer-shapes
    test-ir-visitors spirv-deserializer)
  add_mlir_fuzzer(${target} SOURCES ${target}.cpp LINK MLIRFuzzUpstream)
endforeach()
