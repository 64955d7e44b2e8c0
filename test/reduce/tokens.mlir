// Text that crashes the parser is reduced by its tokens. The stack shows only
// the parser's driver, so the blame goes to the op that it was reading.

// RUN: mlirfuzz reduce %s --pipeline cse -o %t.mlir 2>&1 | FileCheck %s --check-prefix=TITLE
// TITLE: the parser of gpu.launch asserts
// RUN: FileCheck %s --implicit-check-not=arith --implicit-check-not=func.func < %t.mlir
// CHECK: mlir-opt %s{{$}}
// CHECK-NEXT: %token = gpu.launch

func.func @launch() {
  %size = arith.constant 4 : index
  %token = gpu.launch blocks(%a, %b, %c) in (%d = %size, %e = %size, %f = %size)
                      threads(%g, %h, %i) in (%j = %size, %k = %size, %l = %size) {
    %sum = arith.addi %a, %g : index
    gpu.terminator
  }
  return
}
