// RUN: mlir-translate --serialize-spirv -no-implicit-module %s
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.func @twice(%a: i32) -> i32 "None" {
    %two = spirv.Constant 2 : i32
    %product = spirv.IMul %a, %two : i32
    spirv.ReturnValue %product : i32
  }
}
