#include "WasmEditor.h"

using namespace mlirfuzz::wasm_code;

namespace mlirfuzz {

WasmModule WasmEditor::donor() {
  const Seed *seed = seeds.pick(random);
  return WasmModule::decode(seed ? seed->testCase.body : "").value_or(module);
}

uint8_t WasmEditor::pickType() {
  return random.pick(
      ArrayRef(kWasmValueTypes).take_front(random.oneIn(4) ? 7 : 4));
}

WasmAtom WasmEditor::makeAtom(char kind) {
  WasmAtom atom{static_cast<WasmAtom::Kind>(kind),
                random.oneIn(6) ? boundaryInteger(random, 2)
                                : random.between(0, 2)};
  if (kind == WasmAtom::Opcode)
    atom.value = random.between(0, random.oneIn(2) ? ConstF64 : LastNumeric);
  else if (kind == WasmAtom::Type)
    atom.value = pickType();
  else if (kind == WasmAtom::Tag)
    atom.value = random.between(0, 3);
  else if (kind == WasmAtom::Count)
    atom.value = 0;
  else if (kind == WasmAtom::BlockType && !random.oneIn(3))
    atom.value =
        llvm::SignExtend64<7>(random.oneIn(2) ? uint8_t(NoType) : pickType());
  else if (kind == WasmAtom::Name || kind == WasmAtom::Raw)
    // Importers name what has no name after its kind and its index.
    atom.bytes = random.pick({"", "a", "b", "\xff", "func_0", "func_1",
                              "global_0", "mem_0", "table_0"});
  return atom;
}

WasmItem WasmEditor::makeInstruction(uint8_t opcode) {
  WasmItem instruction = {{WasmAtom::Opcode, opcode}};
  for (StringRef kinds = immediatesOf(opcode); !kinds.empty();
       kinds = kinds.drop_front(kinds[0] == WasmAtom::Count ? 2 : 1))
    instruction.push_back(makeAtom(kinds[0]));
  return instruction;
}

int64_t WasmEditor::addType(ArrayRef<uint8_t> parameters,
                            ArrayRef<uint8_t> results) {
  WasmItem &type =
      module.sections[Types].emplace_back(1, WasmAtom{WasmAtom::Tag, 0x60});
  for (ArrayRef<uint8_t> list : {parameters, results}) {
    type.push_back({WasmAtom::Count, static_cast<int64_t>(list.size())});
    for (uint8_t each : list)
      type.push_back({WasmAtom::Type, each});
  }
  return static_cast<int64_t>(module.sections[Types].size()) - 1;
}

namespace {
class WasmMutator : public Mutator {
public:
  explicit WasmMutator(MutationContext &context)
      : context(context), strategies(context.scores) {
    strategies.add(wasmSectionStrategies());
    strategies.add(wasmCodeStrategies());
  }

  std::optional<Case> mutate(const Case &parent, Random &random) override {
    WasmEditor editor{WasmModule::decode(parent.body).value_or(WasmModule()),
                      random, context.seeds};
    if (!strategies.applySome(editor, random))
      return std::nullopt;
    return Case{Format::Wasm, {}, editor.module.encode()};
  }

private:
  MutationContext &context;
  StrategySet<WasmEditor> strategies;
};
} // namespace

std::unique_ptr<Mutator> makeWasmMutator(MutationContext &context) {
  return std::make_unique<WasmMutator>(context);
}

} // namespace mlirfuzz
