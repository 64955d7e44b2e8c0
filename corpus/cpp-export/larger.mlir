// RUN: mlir-translate --mlir-to-cpp %s
func.func @larger(%a: i32, %b: i32) -> i32 {
  %first = emitc.cmp gt, %a, %b : (i32, i32) -> i1
  emitc.if %first {
    emitc.call_opaque "note"(%a) : (i32) -> ()
  }
  %result = emitc.conditional %first, %a, %b : i32
  return %result : i32
}
