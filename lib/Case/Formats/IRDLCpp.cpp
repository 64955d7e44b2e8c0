// The C++ classes of a dialect, which MLIR writes from its IRDL definition.

#include "mlirfuzz/Case/Format.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Target/IRDLToCpp/IRDLToCpp.h"

using namespace mlir;

namespace mlirfuzz {

static std::optional<Written> write(Operation *root, const FormatOptions &) {
  SmallVector<irdl::DialectOp> dialects;
  if (auto module = dyn_cast<ModuleOp>(root))
    llvm::append_range(dialects, module.getOps<irdl::DialectOp>());
  else if (auto dialect = dyn_cast<irdl::DialectOp>(root))
    dialects.push_back(dialect);
  return writeWith([&](raw_ostream &os) -> LogicalResult {
    if (!isa<ModuleOp, irdl::DialectOp>(root))
      return root->emitError("expected a module or an 'irdl.dialect' op");
    return success(llvm::all_of(dialects, [&](irdl::DialectOp dialect) {
      return succeeded(irdl::translateIRDLDialectToCpp(dialect, os));
    }));
  });
}

FormatInfo describeIRDLCpp() {
  FormatInfo info{"irdl-cpp", ".cpp.inc", "//"};
  info.write = write;
  info.exporting = {"irdl-to-cpp", "", {}, [](DialectRegistry &registry) {
                      registry.insert<irdl::IRDLDialect>();
                    }};
  return info;
}

} // namespace mlirfuzz
