// The oracle that valid IR can be written and read back.

#include "mlirfuzz/Case/Tokens.h"
#include "mlirfuzz/Execute/Execute.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Target/SPIRV/Serialization.h"

using namespace mlir;

namespace mlirfuzz {

/// The op whose text holds line number `line`: the last that starts by then.
static std::string opAtLine(StringRef text, size_t line, MLIRContext *context) {
  SmallVector<StringRef> lines;
  text.split(lines, '\n');
  for (StringRef candidate : llvm::reverse(ArrayRef(lines).take_front(line)))
    for (const Token &token : tokenize(candidate))
      if (RegisteredOperationName::lookup(token.text.trim('"'), context))
        return token.text.trim('"').str();
  return "";
}

/// Reads `written` back. With an `expected` generic form, also compares.
static std::optional<Violation> readBack(Workspace &workspace,
                                         StringRef written, Format format,
                                         StringRef expected) {
  MLIRContext *context = &workspace.context();
  workspace.takeError();
  OwnedOp copy = workspace.parse(written, format, /*implicitModule=*/false);
  if (!copy || failed(verify(*copy))) {
    Workspace::Diagnostic error = workspace.takeError();
    std::string op = opNamedIn(error.message).str();
    if (op.empty() && format == Format::Text)
      op = opAtLine(written, error.line, context);
    return Violation{"round-trip", op, error.message};
  }
  if (expected.empty())
    return std::nullopt;
  std::string actual = printGeneric(*copy);
  if (actual == expected)
    return std::nullopt;
  size_t same = std::mismatch(expected.begin(), expected.end(), actual.begin(),
                              actual.end())
                    .first -
                expected.begin();
  return Violation{
      "round-trip",
      opAtLine(expected, expected.take_front(same).count('\n') + 1, context),
      "the IR that is read back differs"};
}

std::optional<Violation> checkRoundTrips(Workspace &workspace,
                                         Operation *root) {
  auto begin = [](StringRef form) { probe() = {Stage::RoundTrip, form}; };
  begin("generic");
  std::string generic = printGeneric(root);
  // A resource gets a new name when it is read into the same context again.
  StringRef expected = StringRef(generic).contains("{-#") ||
                               StringRef(generic).contains("resource<")
                           ? StringRef()
                           : generic;
  if (auto violation = readBack(workspace, generic, Format::Text, expected))
    return violation;

  // Custom syntax may leave out defaults, so it need only be read and verify.
  begin("custom");
  if (auto violation = readBack(workspace, printCustom(root), Format::Text, ""))
    return violation;

  begin("bytecode");
  if (std::string bytes = writeBytecode(root); !bytes.empty())
    if (auto violation = readBack(workspace, bytes, Format::Bytecode, expected))
      return violation;

  // The serializer may refuse a module, but what it writes must be readable.
  begin("spirv");
  std::optional<Violation> violation;
  root->walk([&](spirv::ModuleOp module) {
    SmallVector<uint32_t, 0> words;
    if (!violation && succeeded(spirv::serialize(module, words)))
      violation = readBack(
          workspace, {reinterpret_cast<char *>(words.data()), words.size() * 4},
          Format::SPIRV, "");
  });
  return violation;
}

} // namespace mlirfuzz
