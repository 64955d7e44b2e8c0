// All that differs between the formats of inputs.

#ifndef MLIRFUZZ_CASE_FORMAT_H
#define MLIRFUZZ_CASE_FORMAT_H

#include "mlirfuzz/Case/Chooser.h"
#include "mlirfuzz/Case/IR.h"

namespace mlirfuzz {

enum class Format : uint8_t {
#define FORMAT(NAME) NAME,
#include "mlirfuzz/Case/Formats.def"
};

/// A way to make a file smaller without reading it into MLIR.
struct ByteReduction {
  void (*apply)(std::string &bytes, Chooser &);
  /// Whether several candidates can be taken in one go.
  bool inChunks;
};

/// A text form of a binary format, for people to read and write.
struct Assembly {
  StringRef extension;
  bool (*detect)(StringRef text);
  Expected<std::string> (*assemble)(StringRef text);
  Expected<std::string> (*disassemble)(StringRef bytes);
};

struct DictionaryEntry {
  /// May be empty.
  std::string name;
  std::string word;
};

struct FormatInfo {
  /// Also that of its folder of seeds, and of its round trip.
  StringRef name;
  /// With its dot.
  StringRef extension;
  /// The target that fuzzes its reader.
  StringRef target;
  /// Whether the first bytes announce this format.
  bool (*detect)(StringRef bytes) = nullptr;
  std::optional<Assembly> assembly;

  /// Does not verify. Reports a failure as a diagnostic.
  OwnedOp (*read)(StringRef bytes, mlir::MLIRContext &,
                  bool implicitModule) = nullptr;
  /// None if the valid op cannot be written.
  std::optional<std::string> (*write)(mlir::Operation *) = nullptr;
  /// The op that a file holds; empty if it can hold any.
  StringRef rootOp;
  /// The flags of mlir-translate that read and write it, without dashes. Both
  /// are empty for what mlir-opt reads itself.
  StringRef importFlag, exportFlag;

  /// Its file in dictionaries/, for the engines' own byte mutations.
  StringRef dictionary;
  /// Null if the file is another format's.
  std::vector<DictionaryEntry> (*makeDictionary)(mlir::MLIRContext &) = nullptr;
  /// In the order of how much they tend to remove.
  std::vector<ByteReduction> reductions;

  // These may be null.

  /// Calls `visit` with each word of a file that may be the name of an op.
  void (*findOpNames)(StringRef bytes, mlir::MLIRContext &,
                      function_ref<void(StringRef)> visit) = nullptr;
  /// The numbers by which a file names its instructions.
  std::vector<unsigned> (*findOpcodes)(StringRef bytes) = nullptr;
  /// Seeds made from the valid module of a test. `hash` is for choices.
  std::vector<std::string> (*makeSeeds)(mlir::ModuleOp,
                                        uint64_t hash) = nullptr;

  bool isReadByOpt() const { return importFlag.empty(); }
};

#define FORMAT(NAME) FormatInfo describe##NAME();
#include "mlirfuzz/Case/Formats.def"

ArrayRef<Format> allFormats();
const FormatInfo &infoOf(Format format);

/// The first format that suits, if any does.
std::optional<Format> findFormat(function_ref<bool(const FormatInfo &)> suits);

/// The format that the first bytes announce; text if they announce none.
Format detectFormat(StringRef bytes);

/// The format whose assembly `text` looks like, if any.
std::optional<Format> detectAssembly(StringRef text);

} // namespace mlirfuzz

#endif // MLIRFUZZ_CASE_FORMAT_H
