// Strategies on the sections of a WebAssembly module, and on any of its
// numbers.

#include "WasmEditor.h"

#include "llvm/Support/LEB128.h"

using namespace mlirfuzz::wasm_code;

namespace mlirfuzz {

/// An entry of a section or an instruction, each list being as likely.
static WasmItem *pickItem(WasmEditor &editor) {
  SmallVector<std::vector<WasmItem> *> lists;
  for (auto &[id, items] : editor.module.sections)
    lists.push_back(&items);
  for (WasmBody &body : editor.module.bodies)
    llvm::append_values(lists, &body.locals, &body.code, &body.code);
  llvm::erase_if(lists, [](auto *list) { return list->empty(); });
  return lists.empty() ? nullptr
                       : &editor.random.pick(*editor.random.pick(lists));
}

static bool changeAtom(WasmEditor &editor) {
  WasmItem *item = pickItem(editor);
  if (!item)
    return false;
  WasmAtom &atom = editor.random.pick(*item);
  atom = editor.makeAtom(atom.kind == WasmAtom::Count ? WasmAtom::Unsigned
                                                      : atom.kind);
  return true;
}

/// Writes a number with more bytes than it needs, as linkers do, or than the
/// format allows.
static bool padNumber(WasmEditor &editor) {
  WasmItem *item = pickItem(editor);
  WasmAtom *atom = item ? &editor.random.pick(*item) : nullptr;
  if (!atom ||
      (atom->kind != WasmAtom::Unsigned && atom->kind != WasmAtom::Signed))
    return false;
  std::string bytes;
  llvm::raw_string_ostream os(bytes);
  unsigned size = editor.random.between(2, 12);
  if (atom->kind == WasmAtom::Signed)
    llvm::encodeSLEB128(atom->value, os, size);
  else
    llvm::encodeULEB128(atom->value, os, size);
  *atom = {WasmAtom::Raw, 0, bytes};
  return true;
}

/// Makes a list of types longer or shorter.
static bool resizeList(WasmEditor &editor) {
  std::vector<WasmItem> &types = editor.module.sections[Types];
  if (types.empty())
    return false;
  WasmItem &type = editor.random.pick(types);
  size_t at = editor.random.weighted(type.size(), [&](size_t index) {
    return type[index].kind == WasmAtom::Count;
  });
  if (at == type.size())
    return false;
  if (type[at].value > 0 && at + 1 < type.size() && editor.random.oneIn(2)) {
    --type[at].value;
    type.erase(type.begin() + at + 1);
  } else {
    type[at].value = static_cast<int64_t>(type[at].value + uint64_t(1));
    type.insert(type.begin() + at + 1, editor.makeAtom(WasmAtom::Type));
  }
  return true;
}

static bool replaceType(WasmEditor &editor) {
  uint8_t from = editor.pickType(), to = editor.pickType();
  bool found = false;
  auto replaceIn = [&](std::vector<WasmItem> &items) {
    for (WasmItem &item : items)
      for (WasmAtom &atom : item)
        if (atom.kind == WasmAtom::Type && atom.value == from && from != to) {
          atom.value = to;
          found = true;
        }
  };
  for (auto &[id, items] : editor.module.sections)
    replaceIn(items);
  for (WasmBody &body : editor.module.bodies)
    replaceIn(body.locals);
  return found;
}

static void append(WasmEditor &editor, WasmItem &item, StringRef kinds) {
  for (char kind : kinds)
    item.push_back(editor.makeAtom(kind));
}

/// What a function, a table, a memory or a global is, as in an import.
static void appendDescription(WasmEditor &editor, WasmItem &item,
                              size_t which) {
  if (!which)
    return append(editor, item, "u");
  if (which != 2)
    item.push_back(
        {WasmAtom::Type, which == 1 ? uint8_t(FuncRef - editor.random.below(2))
                                    : editor.pickType()});
  bool flag = editor.random.oneIn(2);
  item.push_back({WasmAtom::Tag, flag});
  append(editor, item, which == 3 ? "" : flag ? "uu" : "u");
}

static bool addItem(WasmEditor &editor) {
  auto section = static_cast<uint8_t>(editor.random.between(Imports, Exports));
  WasmItem item;
  if (section == Exports) {
    append(editor, item, "ngu");
  } else if (section == Imports) {
    append(editor, item, "nng");
    appendDescription(editor, item, item.back().value);
  } else if (section == Functions) {
    SmallVector<uint8_t> types(editor.random.below(5));
    for (uint8_t &type : types)
      type = editor.pickType();
    size_t split = editor.random.below(types.size() + 1);
    item = {{WasmAtom::Unsigned,
             editor.addType(ArrayRef(types).take_front(split),
                            ArrayRef(types).drop_front(split))}};
    WasmBody &body = editor.module.bodies.emplace_back();
    for (uint8_t result : ArrayRef(types).drop_front(split))
      body.code.push_back(editor.makeInstruction(
          result >= F64 ? constantOpcodeOf(result) : LocalGet));
  } else {
    appendDescription(editor, item, section - Functions);
  }
  if (section == Globals) {
    int64_t type = item[0].value;
    for (size_t count = editor.random.pick({0, 1, 1, 1, 1, 2}); count; --count)
      llvm::append_range(item, editor.makeInstruction(
                                   editor.random.oneIn(4)
                                       ? editor.makeAtom(WasmAtom::Opcode).value
                                   : type >= F64 && !editor.random.oneIn(4)
                                       ? constantOpcodeOf(type)
                                       : GlobalGet));
    item.push_back({WasmAtom::Opcode, End});
  }
  editor.module.sections[section].push_back(std::move(item));
  return true;
}

static bool eraseItem(WasmEditor &editor) {
  WasmModule &module = editor.module;
  if (!module.bodies.empty() && editor.random.oneIn(3)) {
    module.eraseFunction(editor.random.below(module.bodies.size()));
    return true;
  }
  std::vector<WasmItem> &items = module.sections[editor.random.below(Code)];
  if (items.empty())
    return false;
  items.erase(items.begin() + editor.random.below(items.size()));
  return true;
}

static bool spliceItem(WasmEditor &editor) {
  WasmModule donor = editor.random.oneIn(2) ? editor.module : editor.donor();
  if (donor.sections.empty())
    return false;
  auto &[id, items] = editor.random.pick(donor.sections);
  if (items.empty())
    return false;
  size_t index = editor.random.below(items.size());
  editor.module.sections[id].push_back(items[index]);
  if (id == Functions && index < donor.bodies.size())
    editor.module.bodies.push_back(donor.bodies[index]);
  return true;
}

/// Any section, with a few small numbers as its contents.
static bool addRawSection(WasmEditor &editor) {
  std::string bytes(editor.random.below(6), 0);
  for (char &byte : bytes)
    byte = static_cast<char>(editor.makeAtom(WasmAtom::Unsigned).value);
  editor.module.sections[editor.random.below(DataCount + 3)] = {
      {{WasmAtom::Raw, 0, bytes}}};
  return true;
}

WasmStrategies wasmSectionStrategies() {
  static constexpr Strategy<WasmEditor> table[] = {
      {"wasm-number", 10, changeAtom},
      {"wasm-padding", 1, padNumber},
      {"wasm-signature", 3, resizeList},
      {"wasm-type", 2, replaceType},
      {"wasm-item-add", 6, addItem},
      {"wasm-item-erase", 2, eraseItem},
      {"wasm-item-splice", 3, spliceItem},
      {"wasm-raw-section", 0.5, addRawSection}};
  return table;
}

} // namespace mlirfuzz
