#include "mlirfuzz/Internals/PrivateState.h"

#include "mlir/IR/Action.h"
#include "mlir/IR/Dialect.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "llvm/Support/PrettyStackTrace.h"

using namespace mlir;

namespace mlirfuzz {

namespace {
struct PassAccess : Pass {
  /// Only the pass manager may call the protected Pass::canScheduleOn.
  static bool canSchedule(const Pass &pass, RegisteredOperationName name) {
    bool (Pass::*method)(RegisteredOperationName) const =
        &PassAccess::canScheduleOn;
    return (pass.*method)(name);
  }
};
} // namespace

bool canSchedule(const Pass &pass, RegisteredOperationName name) {
  return PassAccess::canSchedule(pass, name);
}

/// The virtual function number `index` of `object`.
static uintptr_t virtualFunctionOf(const void *object, size_t index) {
  return (*static_cast<const uintptr_t *const *>(object))[index];
}

uintptr_t codeOf(const Dialect &dialect) {
  // This is its destructor, which ODS defines out of line.
  return virtualFunctionOf(&dialect, 0);
}

uintptr_t codeOf(const Pass &pass) {
  // This destructor also frees the object, so each class has its own.
  return virtualFunctionOf(&pass, 1);
}

void eraseHandlersAfter(DiagnosticEngine &engine,
                        DiagnosticEngine::HandlerID &last) {
  // Ids count up.
  auto newest = engine.registerHandler([](Diagnostic &) {});
  while (last < newest)
    engine.eraseHandler(++last);
}

const Pattern &appliedPattern(const tracing::Action &action) {
  struct Layout : ApplyPatternAction::Base {
    const Pattern *pattern;
  };
  static_assert(sizeof(Layout) == sizeof(ApplyPatternAction));
  return *static_cast<const Layout &>(action).pattern;
}

StringRef patternOf(const tracing::Action &action) {
  return appliedPattern(action).getDebugName();
}

static llvm::SmallString<8192> printed;

StringRef opBeingParsed() {
  printed.clear();
  llvm::raw_svector_ostream os(printed);
  if (const void *entry = llvm::SavePrettyStackState())
    static_cast<const llvm::PrettyStackTraceEntry *>(entry)->print(os);
  return printed.str().split("op parser '").second.split('\'').first;
}

mlir::TypeID typeIDOfClass(StringRef name) {
  struct Resolver : mlir::detail::FallbackTypeIDResolver {
    using FallbackTypeIDResolver::registerImplicitTypeID;
  };
  // MLIR keeps a reference to each name.
  static llvm::StringSet<> names;
  return Resolver::registerImplicitTypeID(names.insert(name).first->getKey());
}

} // namespace mlirfuzz
