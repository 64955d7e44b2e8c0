// RUN: mlir-translate --mlir-to-llvmir %s
llvm.mlir.global internal @total(0 : i32) : i32
llvm.func @count(%limit: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %total = llvm.mlir.addressof @total : !llvm.ptr
  llvm.br ^loop(%one : i32)
^loop(%index: i32):
  llvm.store %index, %total : i32, !llvm.ptr
  %next = llvm.add %index, %one : i32
  %more = llvm.icmp "slt" %next, %limit : i32
  llvm.cond_br %more, ^loop(%next : i32), ^done
^done:
  llvm.return %next : i32
}
