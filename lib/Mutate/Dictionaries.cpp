#include "mlirfuzz/Mutate/Dictionaries.h"

#include "mlirfuzz/Execute/Workspace.h"
#include "mlirfuzz/Mutate/OpDefinitions.h"
#include "mlirfuzz/Mutate/SPIRVGrammar.h"

#include <set>

namespace mlirfuzz {

static constexpr llvm::StringLiteral kHeader =
    "# Made by `mlirfuzz dictionaries`. Do not edit.\n";

static std::string entry(StringRef word) {
  std::string text = "\"";
  for (char c : word)
    text += llvm::isPrint(c) && c != '"' && c != '\\'
                ? std::string(1, c)
                : "\\x" + llvm::toHex(StringRef(&c, 1));
  return text + "\"\n";
}

std::string mlirDictionary() {
  static constexpr llvm::StringLiteral builtin =
      "-> ... :: <{ }> ({ }) {-# #-} ^bb0: %0 %arg0 @f ?x *x affine_map< "
      "affine_set< "
      "array< attributes bf16 ceildiv complex< dense< dense_resource< "
      "distinct[ f16 f32 f64 "
      "false floordiv i0 i1 i32 i64 i8 index loc( memref< mod none offset: "
      "private si8 "
      "sparse< strided< tensor< true tuple< ui8 unit vector< 0x "
      "9223372036854775807";
  std::set<std::string> words;
  for (StringRef word : llvm::split(builtin, ' '))
    words.insert(word.str());
  Workspace workspace(Workspace::Mode::Reused);
  for (mlir::RegisteredOperationName op :
       workspace.context().getRegisteredOperations()) {
    if (op.getDialectNamespace() == "test")
      continue;
    words.insert(op.getStringRef().str());
    for (mlir::StringAttr attribute : op.getAttributeNames())
      words.insert(attribute.str());
  }
  for (StringRef keyword : OpDefinitions::get().keywords())
    words.insert(keyword.str());
  std::string text = kHeader.str();
  // libFuzzer takes no longer word.
  for (const std::string &word : words)
    if (!word.empty() && word.size() <= 64)
      text += entry(word);
  return text;
}

std::string spirvDictionary() {
  std::string text = kHeader.str();
  for (const auto &[opcode, instruction] : SPIRVGrammar::get().instructions()) {
    uint32_t count = 1 + llvm::count_if(instruction.operands,
                                        [](auto &o) { return !o.isOptional; });
    uint32_t word = count << 16 | opcode;
    text += instruction.name + "=" +
            entry({reinterpret_cast<char *>(&word), sizeof(word)});
  }
  return text;
}

} // namespace mlirfuzz
