// Text that crashes the parser is reduced by its tokens. The stack shows only
// the parser's driver, so the blame goes to the op that it was reading.

// REQUIRES: mlir-source
// RUN: planted-mlirfuzz reduce %s --pipeline cse -o %t.mlir 2>&1 | FileCheck %s --check-prefix=TITLE
// TITLE: the parser of planted.launch asserts
// RUN: FileCheck %s --implicit-check-not=arith --implicit-check-not=func.func \
// RUN:   --implicit-check-not=size < %t.mlir
// CHECK: planted-opt %s{{$}}
// CHECK-NEXT: %token = planted.launch

func.func @launch() {
  %size = arith.constant 4 : index
  %token = planted.launch (%size, %size, %size) {
    %sum = arith.addi %size, %size : index
  }
  return
}
