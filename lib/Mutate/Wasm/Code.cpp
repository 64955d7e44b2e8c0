// Strategies on the instructions of a WebAssembly function.

#include "WasmEditor.h"

using namespace mlirfuzz::wasm_code;

namespace mlirfuzz {

using Instructions = std::vector<WasmItem>;

static void insert(WasmBody &body, size_t at, ArrayRef<WasmItem> code) {
  body.code.insert(body.code.begin() + at, code.begin(), code.end());
}

static size_t pickPlace(WasmEditor &editor, const WasmBody &body) {
  return editor.random.below(body.code.size() + 1);
}

/// A few instructions in a row, with the whole of each construct that starts
/// among them.
static std::pair<size_t, size_t> pickRun(WasmEditor &editor,
                                         const WasmBody &body) {
  size_t begin = pickPlace(editor, body), end = begin;
  for (size_t count = editor.random.below(5);
       count && end < body.code.size() && opcodeOf(body.code[end]) != End;
       --count)
    end = body.endOf(end) + 1;
  return {begin, end};
}

static WasmItem makeValue(WasmEditor &editor, uint8_t type) {
  return editor.makeInstruction(
      type >= F64 && !editor.random.oneIn(6)
          ? constantOpcodeOf(type)
          : editor.random.pick({LocalGet, GlobalGet}));
}

/// An instruction that the seeds have, or any, after values for it.
static bool addInstruction(WasmEditor &editor) {
  WasmBody *body = editor.pickBody();
  if (!body)
    return false;
  Random &random = editor.random;
  const SeedPool::SeedsByOpcode &known = editor.seeds.opcodes();
  uint8_t opcode =
      known.empty() || random.oneIn(5) ? editor.makeAtom(WasmAtom::Opcode).value
      : random.oneIn(2)
          ? random.pick({BranchIf, Call, LocalSet, LocalTee, Else, End})
          : random.pick(known).first;
  Instructions code(random.below(3), makeValue(editor, editor.pickType()));
  if (opcode == BranchIf)
    code.push_back(makeValue(editor, I32));
  code.push_back(editor.makeInstruction(opcode));
  insert(*body, pickPlace(editor, *body), code);
  return true;
}

/// Puts a run of instructions into a block, a loop or an `if`, and gives that
/// the values which its type asks for.
static bool addConstruct(WasmEditor &editor) {
  WasmBody *body = editor.pickBody();
  if (!body)
    return false;
  Random &random = editor.random;
  auto [begin, end] = pickRun(editor, *body);
  uint8_t opcode = random.between(Block, If), type = editor.pickType();
  SmallVector<uint8_t> parameters(random.pick({0, 0, 0, 1, 2}), type),
      results(random.pick({0, 0, 1, 1, 2}), type);
  int64_t blockType =
      parameters.empty() && results.size() < 2
          ? llvm::SignExtend64<7>(results.empty() ? uint8_t(NoType) : type)
          : editor.addType(parameters, results);
  Instructions head(parameters.size(), makeValue(editor, type)), tail;
  if (opcode == If)
    head.push_back(makeValue(editor, I32));
  head.push_back(
      {{WasmAtom::Opcode, opcode}, {WasmAtom::BlockType, blockType}});
  Instructions values(results.size() -
                          std::min(results.size(), parameters.size()),
                      makeValue(editor, type));
  tail = values;
  if (random.oneIn(3))
    llvm::append_values(tail, makeValue(editor, I32),
                        editor.makeInstruction(BranchIf));
  if (opcode == If && random.oneIn(2)) {
    tail.push_back(editor.makeInstruction(Else));
    llvm::append_range(tail, values);
  }
  tail.push_back(editor.makeInstruction(End));
  insert(*body, end, tail);
  insert(*body, begin, head);
  return true;
}

/// Puts a run of instructions into many blocks or loops.
static bool nestDeeply(WasmEditor &editor) {
  WasmBody *body = editor.pickBody();
  if (!body || body->code.size() > 200)
    return false;
  auto [begin, end] = pickRun(editor, *body);
  size_t depth = size_t(4) << editor.random.below(11);
  insert(*body, end, Instructions(depth, editor.makeInstruction(End)));
  insert(*body, begin,
         Instructions(depth,
                      {{WasmAtom::Opcode, editor.random.between(Block, Loop)},
                       {WasmAtom::BlockType, llvm::SignExtend64<7>(NoType)}}));
  return true;
}

static bool changeInstruction(WasmEditor &editor) {
  WasmBody *body = editor.pickBody();
  if (!body || body->code.empty())
    return false;
  // Opcodes that are near each other take the same operands.
  WasmItem &instruction = editor.random.pick(body->code);
  WasmItem other = editor.makeInstruction(opcodeOf(instruction) +
                                          editor.random.between(-3, 3));
  if (immediatesOf(opcodeOf(other)) == immediatesOf(opcodeOf(instruction)))
    instruction[0] = other[0];
  else
    instruction = other;
  return true;
}

static bool eraseRun(WasmEditor &editor) {
  WasmBody *body = editor.pickBody();
  if (!body)
    return false;
  auto [begin, end] = pickRun(editor, *body);
  body->code.erase(body->code.begin() + begin, body->code.begin() + end);
  return begin != end;
}

static bool spliceRun(WasmEditor &editor) {
  WasmBody *body = editor.pickBody();
  WasmModule donor = editor.random.oneIn(3) ? editor.module : editor.donor();
  if (!body || donor.bodies.empty() || body->code.size() > 200)
    return false;
  const WasmBody &source = editor.random.pick(donor.bodies);
  auto [begin, end] = pickRun(editor, source);
  insert(*body, pickPlace(editor, *body),
         ArrayRef(source.code).slice(begin, end - begin));
  return begin != end;
}

static bool addLocals(WasmEditor &editor) {
  WasmBody *body = editor.pickBody();
  if (body)
    body->locals.push_back({{WasmAtom::Unsigned, editor.random.between(0, 2)},
                            editor.makeAtom(WasmAtom::Type)});
  return body;
}

WasmStrategies wasmCodeStrategies() {
  static constexpr Strategy<WasmEditor> table[] = {
      {"wasm-instruction-add", 8, addInstruction},
      {"wasm-construct", 8, addConstruct},
      {"wasm-nest", 0.05, nestDeeply},
      {"wasm-instruction-change", 4, changeInstruction},
      {"wasm-run-erase", 4, eraseRun},
      {"wasm-run-splice", 4, spliceRun},
      {"wasm-locals", 2, addLocals}};
  return table;
}

} // namespace mlirfuzz
