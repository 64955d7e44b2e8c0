// WebAssembly binaries, which MLIR imports.

#include "mlirfuzz/Case/Format.h"
#include "mlirfuzz/Case/WasmModule.h"
#include "mlirfuzz/Support/Program.h"

#include "mlir/Dialect/WasmSSA/IR/WasmSSA.h"
#include "mlir/Target/Wasm/WasmImporter.h"
#include "llvm/ObjectYAML/yaml2obj.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLTraits.h"

using namespace mlir;

namespace mlirfuzz {

static OwnedOp read(StringRef bytes, MLIRContext &context,
                    const FormatOptions &) {
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBufferCopy(bytes, "input"), SMLoc());
  return wasm::importWebAssemblyToModule(sources, &context);
}

/// Runs a program of the WebAssembly Binary Toolkit, which has only a C++
/// interface and so cannot be linked where the standard library is another.
static Expected<std::string> runToolkit(StringRef program, StringRef input,
                                        ArrayRef<std::string> flags) {
  auto path = llvm::sys::findProgramByName(program);
  if (!path)
    return createStringError(program +
                             " is not on PATH; install the package wabt");
  ProgramRun run{{*path, "-"}, {}, input, true, 5};
  llvm::append_range(run.words, flags);
  ProgramResult result = runProgram(run);
  if (result.ending == ProgramResult::Exited && !result.code)
    return std::move(result.output);
  return createStringError(
      program + " fails: " + StringRef(result.errors).split('\n').first);
}

/// Tests describe their binaries in YAML, for LLVM's yaml2obj.
static bool isYAML(StringRef text) {
  while ((text = text.ltrim()).starts_with("#"))
    text = text.split('\n').second;
  return text.starts_with("--- !WASM");
}

static Expected<std::string> assemble(StringRef text) {
  if (!isYAML(text))
    return runToolkit("wat2wasm", text, {"--no-check", "--output=-"});
  std::string binary, problem;
  llvm::raw_string_ostream os(binary);
  llvm::yaml::Input input(text, nullptr,
                          [](const llvm::SMDiagnostic &, void *) {});
  if (!llvm::yaml::convertYAML(
          input, os, [&](const Twine &error) { problem = error.str(); }))
    return createStringError("yaml2obj fails: " + problem);
  return binary;
}

static bool isAssembly(StringRef text) {
  if (isYAML(text))
    return true;
  while ((text = text.ltrim()).starts_with(";;"))
    text = text.split('\n').second;
  return text.starts_with("(module");
}

template <typename Reduce>
static void onModule(std::string &bytes, Reduce reduce) {
  if (std::optional<WasmModule> module = WasmModule::decode(bytes)) {
    reduce(*module);
    bytes = module->encode();
  }
}

/// A function is an item in each of two sections.
static void eraseItems(std::string &bytes, Chooser &chooser) {
  onModule(bytes, [&](WasmModule &module) {
    for (size_t index = module.bodies.size(); index--;)
      if (chooser.take())
        module.eraseFunction(index);
    for (auto &[id, items] : module.sections)
      eraseChosen(items, chooser);
  });
}

static void eraseInstructions(std::string &bytes, Chooser &chooser) {
  onModule(bytes, [&](WasmModule &module) {
    for (WasmBody &body : module.bodies) {
      eraseChosen(body.locals, chooser);
      eraseChosen(body.code, chooser);
    }
  });
}

/// Takes away a construct's first instruction and its `end`.
static void unwrapConstructs(std::string &bytes, Chooser &chooser) {
  onModule(bytes, [&](WasmModule &module) {
    for (WasmBody &body : module.bodies)
      for (size_t index = 0; index < body.code.size(); ++index)
        if (size_t end = body.endOf(index); end != index && chooser.take()) {
          body.code.erase(body.code.begin() + end);
          body.code.erase(body.code.begin() + index);
        }
  });
}

static std::vector<unsigned> findOpcodes(StringRef bytes) {
  std::vector<unsigned> opcodes;
  if (std::optional<WasmModule> module = WasmModule::decode(bytes))
    for (const WasmBody &body : module->bodies)
      for (const WasmItem &instruction : body.code)
        opcodes.push_back(opcodeOf(instruction));
  return opcodes;
}

/// The header, the value types and the numbers that take most bytes.
static std::vector<DictionaryEntry> makeDictionary(MLIRContext &) {
  std::vector<DictionaryEntry> entries = {{"header", kWasmHeader.str()},
                                          {"largest", "\xff\xff\xff\xff\x0f"},
                                          {"smallest", "\x80\x80\x80\x80\x78"},
                                          {"block", "\x02\x40"},
                                          {"loop", "\x03\x40"},
                                          {"if", "\x04\x40"}};
  for (uint8_t type : kWasmValueTypes)
    entries.push_back({"", {'\x01', static_cast<char>(type)}});
  return entries;
}

FormatInfo describeWasm() {
  FormatInfo info{"wasm", ".wasm"};
  info.detect = [](StringRef bytes) {
    return bytes.starts_with(kWasmHeader.take_front(4));
  };
  info.assembly = {".wat", isAssembly, assemble, [](StringRef bytes) {
                     return runToolkit("wasm2wat", bytes, {"--no-check"});
                   }};
  info.read = read;
  info.validate = [](StringRef bytes) {
    return toString(runToolkit("wasm-validate", bytes, {}).takeError());
  };
  info.importing = {
      "import-wasm", "wasm-import", {}, [](DialectRegistry &registry) {
        registry.insert<wasmssa::WasmSSADialect>();
      }};
  info.dictionary = "wasm.dict";
  info.makeDictionary = makeDictionary;
  info.reductions = {{eraseItems, true},
                     {eraseInstructions, true},
                     {unwrapConstructs, false},
                     {eraseBytesAfterMagic, true}};
  info.findOpcodes = findOpcodes;

  return info;
}

} // namespace mlirfuzz
