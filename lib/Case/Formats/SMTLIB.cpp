// SMT-LIB, which MLIR writes from the SMT dialect.

#include "mlirfuzz/Case/Format.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SMT/IR/SMTDialect.h"
#include "mlir/Target/SMTLIB/ExportSMTLIB.h"

using namespace mlir;

namespace mlirfuzz {

static constexpr StringRef kInline = "smtlibexport-inline-single-use-values";

static std::optional<Written> write(Operation *root,
                                    const FormatOptions &options) {
  return writeWith([&](raw_ostream &os) {
    return smt::exportSMTLIB(root, os, {options.isOn(kInline)});
  });
}

FormatInfo describeSMTLIB() {
  FormatInfo info{"smtlib", ".smt2", ";"};
  info.write = write;
  info.exporting = {
      "export-smtlib", "", {kInline}, [](DialectRegistry &registry) {
        registry
            .insert<arith::ArithDialect, func::FuncDialect, smt::SMTDialect>();
      }};
  return info;
}

} // namespace mlirfuzz
