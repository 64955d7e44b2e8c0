// An MLIRContext, with what is worth keeping in it from one case to the next.

#ifndef MLIRFUZZ_EXECUTE_WORKSPACE_H
#define MLIRFUZZ_EXECUTE_WORKSPACE_H

#include "mlirfuzz/Case/Case.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "mlir/Pass/PassManager.h"

#include <map>

namespace mlirfuzz {

using OwnedOp = mlir::OwningOpRef<mlir::Operation *>;

/// The number of ops in `root`, with itself.
size_t countOps(mlir::Operation *root);

/// `op` in generic form, which needs neither valid IR nor the ops' own printers
/// and parsers.
std::string printGeneric(mlir::Operation *op);

/// `op`, which must be valid, in custom form.
std::string printCustom(mlir::Operation *op);

/// Printed IR without the plain module that the parser would put around it.
std::string withoutModule(StringRef text);

/// `op` as bytecode of `version` (by default the latest); empty on failure.
std::string writeBytecode(mlir::Operation *op,
                          std::optional<int64_t> version = {});

class Workspace {
public:
  enum class Mode : uint8_t {
    /// As mlir-opt has it, for one case: dialects load when they are used.
    Fresh,
    /// For many cases: all dialects are loaded and pass managers are kept. It
    /// only ever grows, so its owner must replace it from time to time.
    Reused
  };
  explicit Workspace(Mode mode);
  ~Workspace();

  mlir::MLIRContext &context() { return mlirContext; }
  bool isReused() const { return mode == Mode::Reused; }

  /// Parses text or bytecode, or deserializes SPIR-V. Does not verify.
  OwnedOp parse(StringRef body, Format format = Format::Text,
                bool implicitModule = true);

  /// The module for `body` if it parses and verifies, else null. It stays
  /// alive until the next call of remember().
  mlir::ModuleOp load(StringRef body);
  /// Lets load() answer for `body` with the valid `module` that it prints.
  void remember(std::string body, OwnedOp module);

  /// Runs the passes on `root`.
  mlir::LogicalResult runPasses(const Pipeline &pipeline,
                                mlir::Operation *root);

  /// Whether a step that has run names `dialect` among those that it needs.
  bool declares(const PassStep &step, StringRef dialect);

  /// The first error since the last call, or since the last pass ended.
  struct Diagnostic {
    std::string message;
    unsigned line = 0;
  };
  Diagnostic takeError() { return std::exchange(firstError, {}); }
  /// Whether that error came from verifying the output of a pass.
  bool failedAfterPass() const { return errorIsAfterPass; }

  /// Makes the context usable again after a jump out of a crash. Returns false
  /// if the crash came before any work on an input, which shows older damage.
  bool recover();

private:
  std::unique_ptr<mlir::PassManager> buildPassManager(const Pipeline &pipeline,
                                                      mlir::Operation *root);
  mlir::LogicalResult run(mlir::PassManager *manager, mlir::Operation *root);

  Mode mode;
  mlir::MLIRContext mlirContext;
  mlir::DiagnosticEngine::HandlerID lastHandler;
  Diagnostic firstError;
  bool errorIsAfterPass = false;
  bool insidePassManager = false;
  llvm::StringMap<OwnedOp> modules;
  std::pair<std::string, OwnedOp> remembered;
  llvm::StringMap<std::unique_ptr<mlir::PassManager>> passManagers;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_EXECUTE_WORKSPACE_H
