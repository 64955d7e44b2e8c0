// Edits the contents of bytecode and keeps its framing sound, so that the
// readers of the dialects and of the IR get to see the damage.

#include "BytecodeEditor.h"

#include "mlirfuzz/Case/Tokens.h"

#include "mlir/Bytecode/Encoding.h"

namespace Id = mlir::bytecode::Section;

namespace mlirfuzz {

BytecodeEditor::Entries BytecodeEditor::pickTable() {
  return random.oneIn(2) ? &BytecodeFile::attributes : &BytecodeFile::types;
}

BytecodeFile::Entry *BytecodeEditor::pickEntry() {
  auto &entries = file.*pickTable();
  auto kind = [&](size_t at) { return uint8_t(entries[at].data[0]); };
  size_t counts[256] = {};
  for (size_t at = 0; at < entries.size(); ++at)
    ++counts[kind(at)];
  size_t index = random.weighted(entries.size(), [&](size_t at) {
    return 1.0 / double(counts[kind(at)]);
  });
  return index < entries.size() ? &entries[index] : nullptr;
}

BytecodeFile BytecodeEditor::donor() {
  const Seed *seed = random.oneIn(3) ? nullptr : seeds.pick(random);
  return (seed ? BytecodeFile::decode(seed->testCase.body) : std::nullopt)
      .value_or(file);
}

uint64_t BytecodeEditor::otherNumber(uint64_t old) {
  switch (random.below(7)) {
  case 0:
    return random.below(file.attributes.size() + 1);
  case 1:
    return random.below(file.types.size() + 1);
  case 2:
    return old ^ (uint64_t(1) << random.below(4));
  case 3:
    return random.below(24);
  case 4:
    return 0; // What is optional is then absent.
  default: {
    // Huge counts only ask for memory, and each of those costs a process.
    auto number = static_cast<uint64_t>(
        boundaryInteger(random, static_cast<int64_t>(old)));
    return number > 0xffff && !random.oneIn(30) ? old + 1 : number;
  }
  }
}

bool BytecodeEditor::editNumbers(std::string &data, bool keepSize) {
  SmallVector<std::tuple<size_t, size_t, uint64_t>> numbers;
  for (StringRef rest = data; !rest.empty();) {
    size_t start = data.size() - rest.size();
    std::optional<uint64_t> value = takeVarInt(rest);
    // Raw bytes, such as an op's mask, look like long varints.
    if (!value || (keepSize && data.size() - rest.size() - start > 2)) {
      rest = StringRef(data).drop_front(start + 1);
      value = 0;
    }
    numbers.emplace_back(start, data.size() - rest.size() - start, *value);
  }
  if (numbers.empty())
    return false;
  auto [start, size, value] = random.pick(numbers);
  std::string other = encodeVarInt(otherNumber(value), keepSize ? size : 1);
  if (random.oneIn(8))
    data[start] = static_cast<char>(data[start] ^ 1 << random.below(8));
  else if (keepSize)
    data.replace(start, size, other, 0, size);
  else if (random.oneIn(4))
    data.replace(start, random.oneIn(2) ? size : 0,
                 random.oneIn(2) ? "" : other);
  else
    data.replace(start, size, other);
  return true;
}

static bool editEntry(BytecodeEditor &editor) {
  BytecodeFile::Entry *entry = editor.pickEntry();
  return entry && entry->isCustom && editor.editNumbers(entry->data, false);
}

/// A custom entry starts with its kind. Makes up one of any kind.
static bool inventEntry(BytecodeEditor &editor) {
  BytecodeFile::Entry *entry = editor.pickEntry();
  if (!entry)
    return false;
  entry->isCustom = true;
  entry->data = encodeVarInt(editor.random.below(24));
  for (size_t count = editor.random.below(5); count; --count)
    entry->data += encodeVarInt(editor.otherNumber(0));
  return true;
}

static bool editTextEntry(BytecodeEditor &editor) {
  BytecodeFile::Entry *entry = editor.pickEntry();
  Tokens tokens = entry && !entry->isCustom
                      ? tokenize(StringRef(entry->data).rtrim('\0'))
                      : Tokens();
  if (tokens.empty())
    return false;
  std::string number = std::to_string(boundaryInteger(editor.random, 2));
  Token &token = editor.random.pick(tokens);
  token.text = token.kind == Token::Number ? number
               : editor.random.oneIn(2)    ? StringRef()
                                           : editor.random.pick(tokens).text;
  entry->data = untokenize(tokens);
  entry->data.back() = '\0';
  return true;
}

static bool replaceEntry(BytecodeEditor &editor) {
  BytecodeEditor::Entries table = editor.pickTable();
  BytecodeFile donor = editor.donor();
  if ((editor.file.*table).empty() || (donor.*table).empty())
    return false;
  BytecodeFile::Entry &entry = editor.random.pick(editor.file.*table);
  entry = editor.random.pick(donor.*table);
  if (editor.random.oneIn(2))
    entry.dialect = editor.random.below(3);
  return true;
}

static bool replaceString(BytecodeEditor &editor) {
  BytecodeFile donor = editor.donor();
  if (editor.file.strings.empty() || donor.strings.empty())
    return false;
  editor.random.pick(editor.file.strings) =
      editor.random.oneIn(5) ? std::string(editor.random.below(2), '\0')
                             : editor.random.pick(donor.strings);
  return true;
}

/// An op's name is its dialect's string and one more. Gives the reader of
/// another op's properties this op's.
static bool renameOp(BytecodeEditor &editor) {
  std::vector<std::string> &strings = editor.file.strings;
  if (strings.empty())
    return false;
  ArrayRef<mlir::OperationName> ops =
      editor.seeds.opsOf(StringRef(editor.random.pick(strings)).rtrim('\0'));
  size_t index = editor.random.weighted(strings.size(), [&](size_t at) {
    StringRef name = StringRef(strings[at]).rtrim('\0');
    return llvm::any_of(ops,
                        [&](auto op) { return op.stripDialect() == name; });
  });
  if (index == strings.size())
    return false;
  strings[index] = editor.random.pick(ops).stripDialect().str() + '\0';
  return true;
}

static bool editProperties(BytecodeEditor &editor) {
  std::vector<std::string> &properties = editor.file.properties;
  return !properties.empty() &&
         editor.editNumbers(editor.random.pick(properties), false);
}

template <uint8_t... Ids>
static bool editSection(BytecodeEditor &editor) {
  uint8_t id = editor.random.pick({Ids...});
  for (BytecodeFile::Section &section : editor.file.sections)
    if (section.id == id)
      return editor.editNumbers(section.data,
                                id == Id::kIR || editor.random.oneIn(2));
  return false;
}

static bool changeFrame(BytecodeEditor &editor) {
  std::vector<BytecodeFile::Section> &sections = editor.file.sections;
  if (sections.empty() || editor.random.oneIn(3))
    editor.file.version = editor.random.below(mlir::bytecode::kVersion + 1);
  else if (editor.random.oneIn(2))
    sections.erase(sections.begin() + editor.random.below(sections.size()));
  else
    editor.random.pick(sections).alignment = uint64_t(1)
                                             << editor.random.below(6);
  return true;
}

ArrayRef<Strategy<BytecodeEditor>> bytecodeStrategies() {
  static constexpr Strategy<BytecodeEditor> table[] = {
      {"bytecode-entry", 8, editEntry},
      {"bytecode-new-entry", 2, inventEntry},
      {"bytecode-text-entry", 3, editTextEntry},
      {"bytecode-splice-entry", 3, replaceEntry},
      {"bytecode-string", 2, replaceString},
      {"bytecode-op-name", 3, renameOp},
      {"bytecode-properties", 12, editProperties},
      {"bytecode-ir", 10, editSection<Id::kIR>},
      {"bytecode-tables", 3,
       editSection<Id::kDialect, Id::kResource, Id::kResourceOffset>},
      {"bytecode-frame", 1, changeFrame}};
  return table;
}

} // namespace mlirfuzz
