#include "mlirfuzz/Case/WasmModule.h"
#include "mlirfuzz/Internals/Versions.h"

#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/LEB128.h"

using namespace mlirfuzz::wasm_code;

namespace mlirfuzz {

StringRef immediatesOf(uint8_t opcode) {
  struct Range {
    uint8_t first, last;
    StringRef kinds;
  };
  static constexpr Range ranges[] = {
      {Block, If, "b"},          {Branch, BranchIf, "u"},
      {0x0e, 0x0e, "cuu"},       {Call, Call, "u"},
      {0x11, 0x11, "uu"},        {0x1c, 0x1c, "ct"},
      {LocalGet, 0x26, "u"},     {0x28, 0x3e, "uu"},
      {0x3f, 0x40, "u"},         {ConstI32, ConstI64, "s"},
      {ConstF32, ConstF32, "f"}, {ConstF64, ConstF64, "d"},
      {0xd0, 0xd0, "t"},         {0xd2, 0xd2, "u"},
      {0xfc, 0xfd, "u"}};
  for (const Range &range : ranges)
    if (range.first <= opcode && opcode <= range.last)
      return range.kinds;
  return "";
}

/// The grammar of a section's items; empty for a section that stays raw. Beside
/// the kinds of atoms, L stands for limits, E for an expression and I for what
/// is imported. A count repeats the kind after it.
static StringRef grammarOf(uint8_t section) {
  static constexpr StringRef grammars[] = {"",   "gctct", "nnI", "u",
                                           "tL", "L",     "tgE", "ngu"};
  return section < std::size(grammars) ? grammars[section] : "";
}

namespace {
class Decoder {
public:
  explicit Decoder(StringRef bytes) : data(littleEndianReader(bytes)) {}
  ~Decoder() { llvm::consumeError(cursor.takeError()); }

  bool isGood() { return static_cast<bool>(cursor); }
  bool hasMore() { return isGood() && !data.eof(cursor); }

  WasmAtom atom(char kind) {
    WasmAtom atom{static_cast<WasmAtom::Kind>(kind)};
    if (kind == WasmAtom::Name)
      atom.bytes = data.getBytes(
          cursor, std::min<uint64_t>(data.getULEB128(cursor), data.size() + 1));
    else if (kind == WasmAtom::Unsigned || kind == WasmAtom::Count)
      atom.value = static_cast<int64_t>(data.getULEB128(cursor));
    else if (kind == WasmAtom::Signed || kind == WasmAtom::BlockType)
      atom.value = data.getSLEB128(cursor);
    else
      atom.value = static_cast<int64_t>(
          data.getUnsigned(cursor, kind == WasmAtom::Double  ? 8
                                   : kind == WasmAtom::Float ? 4
                                                             : 1));
    return atom;
  }

  void read(StringRef grammar, WasmItem &item) {
    for (; !grammar.empty(); grammar = grammar.drop_front()) {
      if (grammar[0] == 'E') {
        while (isGood() && readInstruction(item) != End)
          ;
        continue;
      }
      int64_t value =
          item.emplace_back(
                  atom(llvm::isUpper(grammar[0]) ? WasmAtom::Tag : grammar[0]))
              .value;
      if (grammar[0] == 'L') {
        read(value & 1 ? "uu" : "u", item);
      } else if (grammar[0] == 'I') {
        static constexpr StringRef imported[] = {"u", "tL", "L", "tg"};
        read(imported[value % 4], item);
      } else if (grammar[0] == WasmAtom::Count) {
        for (grammar = grammar.drop_front(); value-- > 0 && isGood();)
          item.push_back(atom(grammar[0]));
      }
    }
  }

  uint8_t readInstruction(WasmItem &item) {
    uint8_t opcode = item.emplace_back(atom(WasmAtom::Opcode)).value;
    read(immediatesOf(opcode), item);
    return opcode;
  }

  std::vector<WasmItem> list(StringRef grammar) {
    std::vector<WasmItem> items;
    for (int64_t count = atom(WasmAtom::Count).value; count > 0 && hasMore();
         --count)
      read(grammar, items.emplace_back());
    return items;
  }

private:
  llvm::DataExtractor data;
  llvm::DataExtractor::Cursor cursor{0};
};
} // namespace

static WasmBody decodeBody(StringRef bytes) {
  bytes.consume_back("\x0b");
  Decoder decoder(bytes);
  WasmBody body{decoder.list("ut")};
  while (decoder.hasMore())
    decoder.readInstruction(body.code.emplace_back());
  return body;
}

std::optional<WasmModule> WasmModule::decode(StringRef bytes) {
  if (!bytes.consume_front(kWasmHeader))
    return std::nullopt;
  WasmModule module;
  for (Decoder file(bytes); file.hasMore();) {
    uint8_t id = file.atom(WasmAtom::Tag).value;
    std::string payload = file.atom(WasmAtom::Name).bytes;
    if (id == Code)
      for (const WasmItem &body : Decoder(payload).list("n"))
        module.bodies.push_back(decodeBody(body[0].bytes));
    else if (grammarOf(id).empty())
      module.sections[id] = {{{WasmAtom::Raw, 0, payload}}};
    else
      module.sections[id] = Decoder(payload).list(grammarOf(id));
  }
  return module;
}

static std::string encode(ArrayRef<WasmItem> items, bool withCount) {
  std::string bytes;
  llvm::raw_string_ostream os(bytes);
  if (withCount)
    llvm::encodeULEB128(items.size(), os);
  for (const WasmItem &item : items)
    for (const auto &[kind, value, text] : item) {
      if (kind == WasmAtom::Name)
        llvm::encodeULEB128(text.size(), os);
      else if (kind == WasmAtom::Unsigned || kind == WasmAtom::Count)
        llvm::encodeULEB128(value, os);
      else if (kind == WasmAtom::Signed || kind == WasmAtom::BlockType)
        llvm::encodeSLEB128(value, os);
      else if (kind == WasmAtom::Double)
        llvm::support::endian::write(os, value, llvm::endianness::little);
      else if (kind == WasmAtom::Float)
        llvm::support::endian::write<uint32_t>(os, value,
                                               llvm::endianness::little);
      else if (kind != WasmAtom::Raw)
        os << static_cast<char>(value);
      os << text;
    }
  return bytes;
}

std::string WasmModule::encode() const {
  using mlirfuzz::encode;
  std::map<uint8_t, std::string> payloads;
  for (const auto &[id, items] : sections)
    if (!items.empty())
      payloads[id] = encode(items, !grammarOf(id).empty());
  std::vector<WasmItem> code, file;
  code.reserve(bodies.size());
  for (const WasmBody &body : bodies)
    code.push_back(
        {{WasmAtom::Name, 0,
          encode(body.locals, true) + encode(body.code, false) + "\x0b"}});
  if (!code.empty())
    payloads[Code] = encode(code, true);
  for (const auto &[id, payload] : payloads)
    file.push_back({{WasmAtom::Tag, id}, {WasmAtom::Name, 0, payload}});
  return kWasmHeader.str() + encode(file, false);
}

void WasmModule::eraseFunction(size_t index) {
  bodies.erase(bodies.begin() + index);
  if (std::vector<WasmItem> &types = sections[Functions]; index < types.size())
    types.erase(types.begin() + index);
}

size_t WasmBody::endOf(size_t index) const {
  size_t depth = 0;
  for (size_t at = index; at < code.size(); ++at) {
    uint8_t opcode = opcodeOf(code[at]);
    depth += opcode >= Block && opcode <= If;
    depth -= depth && opcode == End;
    if (!depth)
      return at;
  }
  return index;
}

} // namespace mlirfuzz
