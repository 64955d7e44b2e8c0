#include "mlirfuzz/Case/BytecodeFile.h"

#include "mlir/Bytecode/Encoding.h"
#include "llvm/ADT/bit.h"

namespace Id = mlir::bytecode::Section;

namespace mlirfuzz {

static constexpr llvm::StringLiteral kMagic = "ML\xefR";
static constexpr uint8_t kHasAlignment = 0x80;

std::optional<uint64_t> takeVarInt(StringRef &data) {
  if (data.empty())
    return std::nullopt;
  // The trailing zeros of the first byte count the bytes that follow it.
  size_t size = llvm::countr_zero(static_cast<uint8_t>(data[0])) + 1;
  if (size > data.size())
    return std::nullopt;
  uint64_t value = 0;
  memcpy(&value, data.data() + (size == 9), std::min<size_t>(size, 8));
  data = data.drop_front(size);
  return size == 9 ? value : value >> size;
}

std::string encodeVarInt(uint64_t value, size_t width) {
  while (width < 9 && value >> (7 * width))
    ++width;
  if (width < 9)
    value = (value << 1 | 1) << (width - 1);
  return std::string(width == 9, '\0')
      .append(reinterpret_cast<char *>(&value), std::min<size_t>(width, 8));
}

namespace {
/// Reads on past an error, with zeros, and remembers it.
struct Cursor {
  StringRef data;
  bool &failed;

  uint64_t number() {
    std::optional<uint64_t> value = takeVarInt(data);
    failed |= !value;
    return value.value_or(0);
  }
  /// A number of items, each of which takes at least a byte.
  uint64_t count() {
    uint64_t value = number();
    failed |= value > data.size();
    return failed ? 0 : value;
  }
  std::string bytes(uint64_t size) {
    failed |= size > data.size();
    return std::exchange(data, data.substr(size)).take_front(size).str();
  }
};
} // namespace

static void decodeEntries(Cursor &offsets, Cursor &contents, uint64_t count,
                          std::vector<BytecodeFile::Entry> &entries) {
  while (entries.size() < count && !offsets.failed) {
    uint64_t dialect = offsets.number();
    for (uint64_t left = offsets.count(); left; --left) {
      uint64_t sizeAndFlag = offsets.number();
      entries.push_back(
          {dialect, (sizeAndFlag & 1) != 0, contents.bytes(sizeAndFlag >> 1)});
    }
  }
}

std::optional<BytecodeFile> BytecodeFile::decode(StringRef bytes) {
  if (!bytes.starts_with(kMagic))
    return std::nullopt;
  bool failed = false;
  Cursor cursor{bytes.drop_front(kMagic.size()), failed};
  BytecodeFile file;
  file.version = cursor.number();
  file.producer = cursor.bytes(cursor.data.split('\0').first.size() + 1);
  while (!cursor.data.empty() && !failed) {
    auto id = static_cast<uint8_t>(cursor.bytes(1)[0]);
    uint64_t size = cursor.number();
    uint64_t alignment = id & kHasAlignment ? cursor.number() : 0;
    failed |= alignment > 4096;
    if (alignment)
      cursor.bytes(-(bytes.size() - cursor.data.size()) % alignment);
    file.sections.push_back({static_cast<uint8_t>(id & ~kHasAlignment),
                             alignment, cursor.bytes(size)});
  }
  auto section = [&](uint8_t id) {
    auto found =
        llvm::find_if(file.sections, [&](auto &s) { return s.id == id; });
    return Cursor{found == file.sections.end() ? StringRef() : found->data,
                  failed};
  };

  // The sizes of the strings come last to first.
  Cursor strings = section(Id::kString);
  std::vector<uint64_t> sizes(strings.count());
  for (uint64_t &size : llvm::reverse(sizes))
    size = strings.number();
  for (uint64_t size : sizes)
    file.strings.push_back(strings.bytes(size));

  Cursor offsets = section(Id::kAttrTypeOffset),
         contents = section(Id::kAttrType);
  uint64_t attributes = offsets.count(), types = offsets.count();
  decodeEntries(offsets, contents, attributes, file.attributes);
  decodeEntries(offsets, contents, types, file.types);

  if (Cursor properties = section(Id::kProperties); !properties.data.empty())
    for (uint64_t left = properties.count(); left; --left)
      file.properties.push_back(properties.bytes(properties.number()));
  return failed ? std::nullopt : std::optional(std::move(file));
}

static std::string encodeSection(const BytecodeFile &file,
                                 const BytecodeFile::Section &section) {
  auto entries =
      llvm::concat<const BytecodeFile::Entry>(file.attributes, file.types);
  std::string data;
  switch (section.id) {
  case Id::kString:
    data = encodeVarInt(file.strings.size());
    for (const std::string &string : llvm::reverse(file.strings))
      data += encodeVarInt(string.size());
    return data + llvm::join(file.strings, "");
  case Id::kAttrType:
    for (const BytecodeFile::Entry &entry : entries)
      data += entry.data;
    return data;
  case Id::kAttrTypeOffset:
    // Each entry is a group of its own.
    data =
        encodeVarInt(file.attributes.size()) + encodeVarInt(file.types.size());
    for (const BytecodeFile::Entry &entry : entries)
      data += encodeVarInt(entry.dialect) + encodeVarInt(1) +
              encodeVarInt(entry.data.size() << 1 | entry.isCustom);
    return data;
  case Id::kProperties:
    data = encodeVarInt(file.properties.size());
    for (const std::string &blob : file.properties)
      data += encodeVarInt(blob.size()) + blob;
    return data;
  default:
    return section.data;
  }
}

std::string BytecodeFile::encode() const {
  std::string bytes = kMagic.str() + encodeVarInt(version) + producer;
  for (const Section &section : sections) {
    std::string data = encodeSection(*this, section);
    bytes +=
        static_cast<char>(section.id | (section.alignment ? kHasAlignment : 0));
    bytes += encodeVarInt(data.size());
    if (section.alignment) {
      bytes += encodeVarInt(section.alignment);
      bytes.append(-bytes.size() % section.alignment,
                   static_cast<char>(mlir::bytecode::kAlignmentByte));
    }
    bytes += data;
  }
  return bytes;
}

} // namespace mlirfuzz
