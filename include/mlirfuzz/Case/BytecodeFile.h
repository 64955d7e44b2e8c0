// MLIR bytecode, taken apart as far as its framing goes.

#ifndef MLIRFUZZ_CASE_BYTECODEFILE_H
#define MLIRFUZZ_CASE_BYTECODEFILE_H

#include "mlirfuzz/Support/LLVM.h"

namespace mlirfuzz {

/// Reads a prefix varint and consumes it; none if `data` ends first.
std::optional<uint64_t> takeVarInt(StringRef &data);
/// Encodes `value` in at least `width` bytes.
std::string encodeVarInt(uint64_t value, size_t width = 1);

struct BytecodeFile {
  /// An attribute or a type.
  struct Entry {
    uint64_t dialect;
    /// Whether `data` is for the dialect's reader, rather than text.
    bool isCustom;
    std::string data;
  };
  struct Section {
    uint8_t id;
    uint64_t alignment;
    std::string data;
  };

  uint64_t version;
  std::string producer;
  std::vector<std::string> strings, properties;
  std::vector<Entry> attributes, types;
  /// In the file's order. encode() ignores the data of those decoded above.
  std::vector<Section> sections;

  static std::optional<BytecodeFile> decode(StringRef bytes);
  std::string encode() const;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_CASE_BYTECODEFILE_H
