; RUN: mlir-translate --import-llvm %s
@limit = global i32 100

define i32 @clamp(i32 %value) {
  %limit = load i32, ptr @limit, !range !0
  %over = icmp sgt i32 %value, %limit
  br i1 %over, label %high, label %done, !prof !1
high:
  br label %done
done:
  %result = phi i32 [ %limit, %high ], [ %value, %0 ]
  ret i32 %result
}

!0 = !{i32 0, i32 1000}
!1 = !{!"branch_weights", i32 1, i32 9}
