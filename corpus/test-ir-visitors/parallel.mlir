// RUN: mlir-opt %s -test-ir-visitors
// A region with arguments, whose op tolerates losing them.
func.func @parallel(%size: index) {
  scf.parallel (%x, %y) = (%size, %size) to (%size, %size) step (%size, %size) {
    %sum = arith.addi %x, %y : index
  }
  return
}
