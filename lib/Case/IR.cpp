#include "mlirfuzz/Case/IR.h"

#include "mlirfuzz/Case/TransformScript.h"
#include "mlirfuzz/Support/Text.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;

namespace mlirfuzz {

size_t countOps(Operation *root) {
  size_t count = 0;
  root->walk([&](Operation *) { ++count; });
  return count;
}

static std::string print(Operation *op, const OpPrintingFlags &flags) {
  std::string text;
  llvm::raw_string_ostream(text) << OpWithFlags(op, flags);
  if (!StringRef(text).ends_with("\n"))
    text += '\n';
  return text;
}

std::string printGeneric(Operation *op) {
  return print(op, OpPrintingFlags().printGenericOpForm());
}

std::string printCustom(Operation *op) {
  return print(op, OpPrintingFlags().assumeVerified());
}

std::string withoutModule(StringRef text) {
  for (auto [open, close] :
       {std::pair<StringRef, StringRef>("\nmodule {\n", "\n}\n"),
        {"\n\"builtin.module\"() ({\n", "\n}) : () -> ()\n"}}) {
    // Aliases come before the module and resources after it.
    std::string padded = ("\n" + text).str();
    auto [before, rest] = StringRef(padded).split(open);
    size_t end = rest.find(close);
    // An inner module would take the place of this one.
    if (end == StringRef::npos || rest.starts_with("  module") ||
        rest.starts_with("  \"builtin.module"))
      continue;
    return ((before + "\n" +
             replaceAll(rest.take_front(end).drop_front(2), "\n  ", "\n") +
             "\n" + rest.drop_front(end + close.size()))
                .str())
        .substr(1);
  }
  return text.str();
}

Operation *withoutImplicitModule(Operation *module) {
  Region &region = module->getRegion(0);
  return region.hasOneBlock() && llvm::hasSingleElement(region.front())
             ? &region.front().front()
             : module;
}

bool usesOnlyDialects(Operation *root, ArrayRef<std::string> dialects) {
  auto check = [&](auto attributeOrType) {
    StringRef name = attributeOrType.getDialect().getNamespace();
    return WalkResult(
        success(name == "builtin" || llvm::is_contained(dialects, name)));
  };
  AttrTypeWalker walker;
  walker.addWalk([&](Attribute attribute) { return check(attribute); });
  walker.addWalk([&](Type type) { return check(type); });
  auto isForeign = [&](auto attributeOrType) {
    return walker.walk(attributeOrType).wasInterrupted();
  };
  auto checkOp = [&](Operation *op) {
    return WalkResult(failure(
        !(isa<ModuleOp>(op) ||
          llvm::is_contained(dialects, op->getName().getDialectNamespace())) ||
        isForeign(op->getAttrDictionary()) ||
        llvm::any_of(op->getResultTypes(), isForeign) ||
        llvm::any_of(op->getOperandTypes(), isForeign)));
  };
  return !root->walk(checkOp).wasInterrupted();
}

std::string writeBytecode(Operation *op, std::optional<int64_t> version) {
  BytecodeWriterConfig config;
  if (version)
    config.setDesiredBytecodeVersion(*version);
  std::string bytes;
  llvm::raw_string_ostream os(bytes);
  return succeeded(writeBytecodeToFile(op, os, config)) ? bytes : "";
}

OwnedOp parseIR(StringRef bytes, MLIRContext &context, bool implicitModule) {
  // An owned copy ends in NUL and is aligned, as a file's buffer is.
  auto sources = std::make_shared<llvm::SourceMgr>();
  sources->AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBufferCopy(bytes, "input"), SMLoc());
  Block block;
  FallbackAsmResourceMap otherResources;
  if (failed(parseSourceFile(sources, &block,
                             ParserConfig(&context,
                                          /*verifyAfterParse=*/false,
                                          &otherResources))))
    return nullptr;
  // The library's own wrapping would verify the module before its contents.
  Location location = UnknownLoc::get(&context);
  if (llvm::hasSingleElement(block) &&
      (!implicitModule || isa<ModuleOp>(block.front()))) {
    Operation *op = &block.front();
    op->remove();
    return op;
  }
  if (!implicitModule) {
    emitError(location, "the source must contain a single top-level op");
    return nullptr;
  }
  ModuleOp module = ModuleOp::create(location);
  module.getBody()->getOperations().splice(module.getBody()->end(),
                                           block.getOperations());
  return module.getOperation();
}

std::vector<OwnedOp> splitModule(Operation *module) {
  std::vector<OwnedOp> units;
  Block &body = module->getRegion(0).front();
  // Values tie top-level ops together, and a transform script may.
  bool hasValues =
      llvm::any_of(body, [](Operation &op) { return op.getNumResults(); });
  if (hasValues || hasScript(module))
    units.emplace_back(module->clone());
  if (hasValues)
    return units;
  bool hasOwnScript = llvm::any_of(body, isScript);
  bool hasPayload = !llvm::all_of(body, isScript);
  auto addUnit = [&](function_ref<bool(Operation &)> isPart) {
    Region &region =
        units.emplace_back(module->cloneWithoutRegions())->getRegion(0);
    OpBuilder builder = OpBuilder::atBlockEnd(&region.emplaceBlock());
    for (Operation &op : body)
      if (isPart(op))
        builder.clone(op);
  };
  for (Operation &root : body) {
    if (hasPayload && isScript(root))
      continue;
    if (llvm::all_of(root.getRegions(),
                     [](Region &region) { return region.empty(); }) &&
        isa<FunctionOpInterface>(root))
      continue;
    llvm::SetVector<Operation *> needed;
    needed.insert(&root);
    for (size_t next = 0; next < needed.size(); ++next)
      needed[next]->walk([&](Operation *op) {
        op->getAttrDictionary().walk([&](SymbolRefAttr reference) {
          if (Operation *symbol = SymbolTable::lookupSymbolIn(
                  module, reference.getRootReference()))
            needed.insert(symbol);
        });
      });
    addUnit([&](Operation &op) { return needed.contains(&op); });
    if (hasPayload && hasOwnScript)
      addUnit(
          [&](Operation &op) { return needed.contains(&op) || isScript(op); });
  }
  return units;
}

} // namespace mlirfuzz
