// All that differs between the formats that MLIR reads or writes.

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

/// What a command line says about reading or writing.
struct FormatOptions {
  /// Each is `key` or `key=value`, as in Translation::options.
  ArrayRef<std::string> given;
  bool implicitModule = true;

  StringRef valueOf(StringRef key) const;
  bool isOn(StringRef key, bool byDefault = false) const;
};

struct Written {
  std::string bytes;
  /// What the format's own validator objects to; empty if nothing.
  std::string flaw;
};

/// How mlir-translate reads, or writes, a format. Flags have no dashes.
struct Translation {
  /// Empty if it does not.
  StringRef flag;
  /// The target that fuzzes this; empty if none does.
  StringRef target;
  /// The flags that this translation adds to the tool.
  std::vector<StringRef> options;
  /// Adds the dialects that the tool has for this. May be null.
  void (*addDialects)(mlir::DialectRegistry &) = nullptr;
};

struct FormatInfo {
  /// Also that of its folder of seeds, and of its round trip.
  StringRef name;
  /// With its dot.
  StringRef extension;
  /// What starts a comment, such as a RUN line; empty for a binary format.
  StringRef comment;
  /// Whether the first bytes announce this format.
  bool (*detect)(StringRef bytes) = nullptr;
  std::optional<Assembly> assembly;

  /// Null if MLIR only writes the format. Does not verify. Reports a failure as
  /// a diagnostic.
  OwnedOp (*read)(StringRef bytes, mlir::MLIRContext &,
                  const FormatOptions &) = nullptr;
  /// None if the valid op cannot be written.
  std::optional<Written> (*write)(mlir::Operation *,
                                  const FormatOptions &) = nullptr;
  /// Whether MLIR promises to read back all that it writes.
  bool roundTrips = false;
  /// What the format's own validator, which is not MLIR, objects to in a file;
  /// empty if nothing. May be null.
  std::string (*validate)(StringRef bytes) = nullptr;
  /// Whether only what the validator accepts ever gets to MLIR.
  bool validatesFirst = false;
  /// The op that a file holds; empty if it can hold any.
  StringRef rootOp;
  /// An attribute that makes the writer open the file that it names.
  StringRef unsafeAttribute;
  Translation importing, exporting;
  /// The flag of mlir-translate that does one after the other; may be empty.
  StringRef roundTripFlag;

  /// Its file in dictionaries/, for the engines' own byte mutations.
  StringRef dictionary;
  /// Null if the file is another format's.
  std::vector<DictionaryEntry> (*makeDictionary)(mlir::MLIRContext &) = nullptr;
  /// In the order of how much they tend to remove.
  std::vector<ByteReduction> reductions;

  // These may be null.

  /// The same file in the text format that shares its reader.
  Expected<std::string> (*toText)(StringRef bytes) = nullptr;
  /// Calls `visit` with each word of a file that may be the name of an op.
  void (*findOpNames)(StringRef bytes, mlir::MLIRContext &,
                      function_ref<void(StringRef)> visit) = nullptr;
  /// The numbers by which a file names its instructions.
  std::vector<unsigned> (*findOpcodes)(StringRef bytes) = nullptr;
  /// Seeds in this format, from the valid module of a test. `hash` is for
  /// choices.
  std::vector<std::string> (*makeSeeds)(mlir::ModuleOp,
                                        uint64_t hash) = nullptr;
  /// Seeds from a test's file in this format. Without this function, that is
  /// the file as it is.
  std::vector<std::string> (*splitTest)(StringRef bytes) = nullptr;
  /// The parts of a test's valid module that the writer may take, each made fit
  /// for it. Without this function, that is the module as it is.
  std::vector<OwnedOp> (*findExportable)(mlir::ModuleOp) = nullptr;
  /// The passes that finish a lowering to what the writer takes.
  StringRef lowering;

  bool isText() const { return !comment.empty(); }
  bool isReadByOpt() const { return read && importing.flag.empty(); }
  /// Whether one tool and flag read both, as with LLVM's text and bitcode.
  bool sharesReaderWith(const FormatInfo &other) const {
    return read && other.read && importing.flag == other.importing.flag;
  }
};

#define FORMAT(NAME) FormatInfo describe##NAME();
#include "mlirfuzz/Case/Formats.def"

ArrayRef<Format> allFormats();
const FormatInfo &infoOf(Format format);

/// Whether the value of a switch, as in `-verify-each=0`, turns it off.
bool isOff(StringRef value);

/// The first format that suits, if any does.
std::optional<Format> findFormat(function_ref<bool(const FormatInfo &)> suits);

/// The format that the first bytes announce; text if they announce none.
Format detectFormat(StringRef bytes);

/// The format that the reader of `format` takes `bytes` for.
Format formatAsReadBy(Format format, StringRef bytes);

/// For a writer that prints to a stream and has no validator.
std::optional<Written>
writeWith(function_ref<mlir::LogicalResult(raw_ostream &)> print);

/// The format whose assembly `text` looks like, if any.
std::optional<Format> detectAssembly(StringRef text);

/// The format that a source or a test of MLIR is about, if it is in that
/// format's folder under Target/.
std::optional<Format> formatOfFolder(StringRef file);

} // namespace mlirfuzz

#endif // MLIRFUZZ_CASE_FORMAT_H
