// LLVM IR as text, which MLIR imports and exports.

#include "mlirfuzz/Case/Format.h"
#include "mlirfuzz/Case/LLVMModule.h"

#include "mlir/Dialect/DLTI/DLTI.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Target/LLVMIR/Dialect/All.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "mlir/Target/LLVMIR/Import.h"
#include "llvm/Support/DJB.h"
#include "llvm/Support/Regex.h"

using namespace mlir;

namespace mlirfuzz {

static constexpr StringRef kWarnings = "emit-expensive-warnings",
                           kDebugIntrinsics = "convert-debug-rec-to-intrinsics",
                           kDropElements = "drop-di-composite-type-elements",
                           kUnregistered = "prefer-unregistered-intrinsics",
                           kLiteralStructs = "import-structs-as-literals";

/// Goes by the first line that is no comment.
static bool detect(StringRef text) {
  static const llvm::Regex start(
      "^((define|declare)( |$)|(target (triple|datalayout)|source_filename) *=|"
      "module asm |attributes #|[@$][^ ]+ *= |%[^ ]+ *= *type |![^ ]+ *= "
      "*(distinct )?!(\\{|DI))");
  for (StringRef line : llvm::split(text, '\n'))
    if (line = line.trim(); !line.empty() && !line.starts_with(";"))
      return !line.starts_with("//") && start.match(line.take_front(200));
  return false;
}

static std::string validate(StringRef bytes) {
  QuietLLVMContext context;
  return toString(readLLVMModule(bytes, context).takeError());
}

static OwnedOp read(StringRef bytes, MLIRContext &context,
                    const FormatOptions &options) {
  QuietLLVMContext llvmContext;
  auto module = readLLVMModule(bytes, llvmContext);
  if (!module) {
    emitError(UnknownLoc::get(&context), toString(module.takeError()));
    return nullptr;
  }
  if (options.isOn(kDebugIntrinsics))
    (*module)->convertFromNewDbgValues();
  return translateLLVMIRToModule(
      std::move(*module), &context, options.isOn(kWarnings),
      options.isOn(kDropElements),
      /*loadAllDialects=*/true, options.isOn(kUnregistered),
      options.isOn(kLiteralStructs));
}

static std::optional<Written> write(Operation *root, const FormatOptions &) {
  QuietLLVMContext context;
  // The translation would keep the verifier's words from us.
  std::unique_ptr<llvm::Module> module = translateModuleToLLVMIR(
      root, context, "LLVMDialectModule", /*disableVerification=*/true);
  if (!module)
    return std::nullopt;
  if (std::string flaw = flawOf(*module); !flaw.empty())
    return Written{"", std::move(flaw)};
  module->removeDebugIntrinsicDeclarations();
  return Written{printLLVMModule(*module)};
}

template <void (*Reduce)(llvm::Module &, Chooser &)>
static void onModule(std::string &text, Chooser &chooser) {
  QuietLLVMContext context;
  if (auto module = llvm::expectedToOptional(readLLVMModule(text, context))) {
    Reduce(**module, chooser);
    text = printWithoutComments(**module);
  }
}

/// The names of the instructions, the attributes and the kinds of metadata.
static std::vector<DictionaryEntry> makeDictionary(MLIRContext &) {
  SmallVector<StringRef> words;
  llvm::LLVMContext context;
  context.getMDKindNames(words);
  for (unsigned opcode = 1; opcode < llvm::Instruction::OtherOpsEnd; ++opcode)
    words.push_back(llvm::Instruction::getOpcodeName(opcode));
  for (unsigned kind = 1; kind < llvm::Attribute::EndAttrKinds; ++kind)
    words.push_back(llvm::Attribute::getNameFromAttrKind(
        static_cast<llvm::Attribute::AttrKind>(kind)));
  llvm::SplitString(
      "define declare global constant alias ifunc comdat distinct null poison "
      "undef zeroinitializer ptr i1 i8 i32 i64 i128 half float double void "
      "label token metadata vscale !{ !0 @f %0 #0",
      words);
  std::vector<DictionaryEntry> entries;
  for (StringRef word : words)
    if (!word.starts_with("<"))
      entries.push_back({"", word.str()});
  return entries;
}

/// An intrinsic and a kind of metadata count as instructions here: the importer
/// has code for each.
static std::vector<unsigned> findOpcodes(StringRef text) {
  std::vector<unsigned> opcodes;
  for (StringRef line : llvm::split(text, '\n')) {
    SmallVector<StringRef> words;
    llvm::SplitString(line.split(';').first, words, " ,(){}");
    for (StringRef word : words)
      if (word.starts_with("@llvm.") ||
          (word.size() > 1 && word[0] == '!' && llvm::isAlpha(word[1])) ||
          llvm::all_of(word, llvm::isLower))
        opcodes.push_back(llvm::djbHash(word.take_until(llvm::isDigit)) >> 1);
  }
  return opcodes;
}

static std::vector<std::string> splitTest(StringRef text) {
  std::vector<std::string> seeds;
  for (StringRef chunk : llvm::split(text, "// -----")) {
    QuietLLVMContext context;
    auto module = llvm::expectedToOptional(readLLVMModule(chunk, context));
    if (!module)
      continue;
    // A large module is slow to mutate, and its parts have all that it has.
    constexpr size_t largestWhole = 4 << 10;
    auto parts = splitLLVMModule(**module);
    if (std::string whole = printWithoutComments(**module);
        parts.size() < 2 || whole.size() <= largestWhole)
      seeds.push_back(std::move(whole));
    if (parts.size() > 1)
      for (const auto &part : parts)
        if (flawOf(*part).empty())
          seeds.push_back(printWithoutComments(*part));
  }
  return seeds;
}

FormatInfo describeLLVMIR() {
  FormatInfo info{"llvm", ".ll", ";"};
  info.detect = detect;
  info.read = read;
  info.write = write;
  info.validate = validate;
  info.validatesFirst = true;
  info.unsafeAttribute = "omp.host_ir_filepath";
  info.importing = {"import-llvm",
                    "llvm-import",
                    {kWarnings, kDebugIntrinsics, kDropElements, kUnregistered,
                     kLiteralStructs},
                    [](DialectRegistry &registry) {
                      registry.insert<DLTIDialect>();
                      registerAllFromLLVMIRTranslations(registry);
                    }};
  info.exporting = {
      "mlir-to-llvmir", "llvm-export", {}, [](DialectRegistry &registry) {
        registry.insert<DLTIDialect, func::FuncDialect>();
        registerAllToLLVMIRTranslations(registry);
      }};
  info.dictionary = "llvm.dict";
  info.makeDictionary = makeDictionary;
  info.reductions = {{onModule<eraseLLVMGlobals>, true},
                     {onModule<eraseLLVMInstructions>, true},
                     {onModule<eraseLLVMBranches>, false},
                     {onModule<eraseLLVMMetadata>, true},
                     {onModule<eraseLLVMAttributes>, true}};
  // Items of lists and single words go as they do in MLIR's text.
  llvm::append_range(info.reductions, describeText().reductions);
  info.findOpcodes = findOpcodes;
  info.splitTest = splitTest;
  info.lowering = "convert-to-llvm,reconcile-unrealized-casts";
  return info;
}

} // namespace mlirfuzz
