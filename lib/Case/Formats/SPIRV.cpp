// SPIR-V binaries, which MLIR's deserializer reads and its serializer writes.

#include "mlirfuzz/Case/SPIRV.h"
#include "mlirfuzz/Case/Format.h"
#include "mlirfuzz/Case/SPIRVGrammar.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Target/SPIRV/Deserialization.h"
#include "mlir/Target/SPIRV/Serialization.h"

using namespace mlir;

namespace mlirfuzz {

static constexpr StringRef kStructurize = "spirv-structurize-control-flow";

static OwnedOp read(StringRef bytes, MLIRContext &context,
                    const FormatOptions &options) {
  if (bytes.size() % 4) {
    emitError(UnknownLoc::get(&context), "SPIR-V must be whole 32-bit words");
    return nullptr;
  }
  context.loadDialect<spirv::SPIRVDialect>();
  return spirv::deserialize(toWords(bytes), &context,
                            {options.isOn(kStructurize, true)});
}

static std::optional<Written> write(Operation *module, const FormatOptions &) {
  SmallVector<uint32_t, 0> words;
  if (failed(spirv::serialize(cast<spirv::ModuleOp>(module), words)))
    return std::nullopt;
  return Written{toBytes(words)};
}

/// The first word of each instruction.
static std::vector<DictionaryEntry> makeDictionary(MLIRContext &) {
  std::vector<DictionaryEntry> entries;
  for (const auto &[opcode, instruction] : SPIRVGrammar::get().instructions()) {
    uint32_t count = 1 + llvm::count_if(instruction.operands,
                                        [](auto &o) { return !o.isOptional; });
    entries.push_back({instruction.name, toBytes(count << 16 | opcode)});
  }
  return entries;
}

static void eraseInstructions(std::string &bytes, Chooser &chooser) {
  if (std::optional<SPIRVModule> module = SPIRVModule::decode(bytes)) {
    eraseChosen(module->instructions, chooser);
    bytes = module->encode();
  }
}

static void truncateInstructions(std::string &bytes, Chooser &chooser) {
  if (std::optional<SPIRVModule> module = SPIRVModule::decode(bytes)) {
    for (SPIRVInstruction &instruction : module->instructions)
      if (instruction.operands.size() > 3 && chooser.take())
        instruction.operands.pop_back();
    bytes = module->encode();
  }
}

static std::vector<unsigned> findOpcodes(StringRef bytes) {
  std::vector<unsigned> opcodes;
  if (std::optional<SPIRVModule> module = SPIRVModule::decode(bytes))
    for (const SPIRVInstruction &instruction : module->instructions)
      opcodes.push_back(instruction.opcode);
  return opcodes;
}

/// A SPIR-V module with the body of the function that ends `unit`; null unless
/// that consists of SPIR-V ops. Most tests of single ops have no such module.
static OwnedOp asSPIRVModule(ModuleOp unit) {
  auto isSPIRV = [](Operation &op) {
    return isa_and_present<spirv::SPIRVDialect>(op.getDialect());
  };
  if (unit.getBody()->empty())
    return nullptr;
  auto function = dyn_cast<FunctionOpInterface>(unit.getBody()->back());
  if (!function || llvm::none_of(function.getFunctionBody().getOps(), isSPIRV))
    return nullptr;
  OpBuilder builder(unit.getContext());
  Location location = builder.getUnknownLoc();
  auto module = spirv::ModuleOp::create(builder, location,
                                        spirv::AddressingModel::Logical,
                                        spirv::MemoryModel::GLSL450);
  OwnedOp owner(module);
  builder.setInsertionPointToEnd(module.getBody());
  auto copy = spirv::FuncOp::create(
      builder, location, "f",
      builder.getFunctionType(function.getArgumentTypes(), {}));
  IRMapping mapping;
  function.getFunctionBody().cloneInto(&copy.getBody(), mapping);
  for (Block &block : copy.getBody())
    if (!block.getNumSuccessors()) {
      block.back().erase();
      builder.setInsertionPointToEnd(&block);
      spirv::ReturnOp::create(builder, location);
    }
  return succeeded(verify(module)) ? std::move(owner) : nullptr;
}

static std::vector<OwnedOp> findExportable(ModuleOp unit) {
  std::vector<OwnedOp> modules;
  unit.walk([&](spirv::ModuleOp whole) {
    modules.emplace_back(whole->clone());
    llvm::move(splitModule(whole), std::back_inserter(modules));
  });
  if (OwnedOp wrapped = asSPIRVModule(unit))
    modules.push_back(std::move(wrapped));
  for (OwnedOp &module : modules) {
    // Tests that never serialize leave out what the serializer needs.
    if (!cast<spirv::ModuleOp>(*module).getVceTriple())
      module->setAttr(
          "vce_triple",
          parseAttribute("#spirv.vce<v1.0, [Shader], []>", unit.getContext()));
  }
  return modules;
}

static std::vector<std::string> makeSeeds(ModuleOp unit, uint64_t) {
  std::vector<std::string> seeds;
  for (OwnedOp &module : findExportable(unit))
    seeds.push_back(write(*module, {}).value_or(Written()).bytes);
  return seeds;
}

FormatInfo describeSPIRV() {
  FormatInfo info{"spirv", ".spv"};
  info.detect = hasSPIRVMagic;
  info.assembly = {".spvasm", isSPIRVAssembly, assembleSPIRV, disassembleSPIRV};
  info.read = read;
  info.write = write;
  info.rootOp = spirv::ModuleOp::getOperationName();
  info.roundTrips = true;
  info.importing = {"deserialize-spirv", "spirv-deserializer", {kStructurize}};
  info.exporting = {
      "serialize-spirv", "spirv-serializer", {}, [](DialectRegistry &registry) {
        registry.insert<spirv::SPIRVDialect>();
      }};
  info.roundTripFlag = "test-spirv-roundtrip";
  info.dictionary = "spirv.dict";
  info.makeDictionary = makeDictionary;
  info.reductions = {{eraseInstructions, true}, {truncateInstructions, true}};
  info.findOpcodes = findOpcodes;
  info.makeSeeds = makeSeeds;
  info.findExportable = findExportable;
  return info;
}

} // namespace mlirfuzz
