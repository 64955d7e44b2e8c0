// C++, which MLIR writes from the EmitC dialect.

#include "mlirfuzz/Case/Format.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/EmitC/IR/EmitC.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Target/Cpp/CppEmitter.h"

using namespace mlir;

namespace mlirfuzz {

static constexpr StringRef kAtTop = "declare-variables-at-top",
                           kFileId = "file-id";

static std::optional<Written> write(Operation *root,
                                    const FormatOptions &options) {
  return writeWith([&](raw_ostream &os) {
    return emitc::translateToCpp(root, os, options.isOn(kAtTop),
                                 options.valueOf(kFileId));
  });
}

FormatInfo describeCpp() {
  FormatInfo info{"cpp", ".cpp", "//"};
  info.write = write;
  info.exporting = {"mlir-to-cpp",
                    "cpp-export",
                    {kAtTop, kFileId},
                    [](DialectRegistry &registry) {
                      registry.insert<cf::ControlFlowDialect,
                                      emitc::EmitCDialect, func::FuncDialect>();
                    }};
  info.lowering = "convert-to-emitc,reconcile-unrealized-casts";
  return info;
}

} // namespace mlirfuzz
