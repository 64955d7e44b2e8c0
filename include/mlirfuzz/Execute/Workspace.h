// An MLIRContext, with what is worth keeping in it from one case to the next.

#ifndef MLIRFUZZ_EXECUTE_WORKSPACE_H
#define MLIRFUZZ_EXECUTE_WORKSPACE_H

#include "mlirfuzz/Case/Case.h"
#include "mlirfuzz/Execute/Project.h"

#include "mlir/Pass/PassManager.h"

namespace mlirfuzz {

class Workspace {
public:
  enum class Mode : uint8_t {
    /// As mlir-opt has it, for one case: dialects load when they are used.
    Fresh,
    /// For many cases: all dialects are loaded and pass managers are kept. It
    /// only ever grows, so its owner must replace it from time to time.
    Reused
  };
  explicit Workspace(Mode mode) : Workspace(mode, projectRegistry()) {}
  /// A fresh one with the dialects that the stock tool has for `testCase`.
  explicit Workspace(const Case &testCase);
  ~Workspace();

  mlir::MLIRContext &context() { return mlirContext; }
  bool isReused() const { return mode == Mode::Reused; }

  /// Adds the dialects and interfaces that the case's translations need, and
  /// removes the diagnostic handlers that earlier runs have left behind.
  void prepareFor(const Case &testCase);

  /// Does not verify.
  OwnedOp parse(StringRef body, Format format = Format::Text,
                const FormatOptions &options = {});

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
    /// Whether it came from verifying the output of a pass.
    bool isAfterPass = false;
    /// Whether it is ours, about a pass that may not run.
    bool isRefusal = false;
  };
  Diagnostic takeError() { return std::exchange(firstError, {}); }

  /// Makes the context usable again after a jump out of a crash. Returns false
  /// if the crash came before any work on an input, which shows older damage.
  bool recover();

private:
  Workspace(Mode mode, const mlir::DialectRegistry &registry);
  std::unique_ptr<mlir::PassManager> buildPassManager(const Pipeline &pipeline,
                                                      mlir::Operation *root);
  mlir::LogicalResult run(mlir::PassManager *manager, mlir::Operation *root);

  Mode mode;
  mlir::MLIRContext mlirContext;
  mlir::DiagnosticEngine::HandlerID lastHandler;
  Diagnostic firstError;
  bool insidePassManager = false;
  SmallVector<const Translation *> prepared;
  llvm::StringMap<OwnedOp> modules;
  std::pair<std::string, OwnedOp> remembered;
  llvm::StringMap<std::unique_ptr<mlir::PassManager>> passManagers;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_EXECUTE_WORKSPACE_H
