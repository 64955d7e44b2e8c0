// MLIR's bytecode.

#include "mlirfuzz/Case/BytecodeFile.h"
#include "mlirfuzz/Case/Format.h"

#include "mlir/Bytecode/Encoding.h"

namespace mlirfuzz {

static std::optional<Written> write(mlir::Operation *op,
                                    const FormatOptions &) {
  std::string bytes = writeBytecode(op);
  return bytes.empty() ? std::nullopt
                       : std::optional(Written{std::move(bytes)});
}

/// Entries are found by their index, so they can be emptied but not removed.
static void emptyEntries(std::string &bytes, Chooser &chooser) {
  std::optional<BytecodeFile> file = BytecodeFile::decode(bytes);
  if (!file)
    return;
  auto shrink = [&](std::string &data, size_t size) {
    if (data.size() > size && chooser.take())
      data.assign(size, '\0');
  };
  shrink(file->producer, 1);
  for (std::string &string : file->strings)
    shrink(string, 1);
  for (std::string &blob : file->properties)
    shrink(blob, 0);
  for (BytecodeFile::Entry &entry :
       llvm::concat<BytecodeFile::Entry>(file->attributes, file->types))
    shrink(entry.data, 0);
  if (std::string smaller = file->encode(); smaller.size() < bytes.size())
    bytes = smaller;
}

/// A dialect and the rest of an op's name are two strings.
static void findOpNames(StringRef bytes, mlir::MLIRContext &context,
                        function_ref<void(StringRef)> visit) {
  if (auto file = BytecodeFile::decode(bytes))
    for (StringRef dialect : file->strings)
      if (context.getLoadedDialect(dialect = dialect.rtrim('\0')))
        for (StringRef rest : file->strings)
          visit((dialect + "." + rest.rtrim('\0')).str());
}

/// A third of the tests are enough. Half of those are written in the latest
/// version, which has the most code.
static std::vector<std::string> makeSeeds(mlir::ModuleOp module,
                                          uint64_t hash) {
  using mlir::bytecode::kVersion;
  if (hash % 3)
    return {};
  return {writeBytecode(
      module, std::min<int64_t>(hash / 3 % (2 * kVersion), kVersion))};
}

FormatInfo describeBytecode() {
  FormatInfo info{"bytecode", ".mlirbc"};
  info.importing.target = "bytecode";
  info.detect = [](StringRef bytes) { return bytes.starts_with("ML\xefR"); };
  info.read = describeText().read;
  info.write = write;
  info.roundTrips = true;
  info.dictionary = "mlir.dict";
  info.reductions = {{emptyEntries, true}, {eraseBytesAfterMagic, true}};
  info.findOpNames = findOpNames;
  info.makeSeeds = makeSeeds;
  return info;
}

} // namespace mlirfuzz
