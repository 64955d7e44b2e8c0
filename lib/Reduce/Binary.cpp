// Reductions of SPIR-V and of bytecode.

#include "Reductions.h"

#include "mlirfuzz/Case/BytecodeFile.h"
#include "mlirfuzz/Case/SPIRV.h"

namespace mlirfuzz {

void eraseInstructions(Case &testCase, Chooser &chooser, Workspace &) {
  if (std::optional<SPIRVModule> module = SPIRVModule::decode(testCase.body)) {
    eraseChosen(module->instructions, chooser);
    testCase.body = module->encode();
  }
}

void truncateInstructions(Case &testCase, Chooser &chooser, Workspace &) {
  if (std::optional<SPIRVModule> module = SPIRVModule::decode(testCase.body)) {
    for (SPIRVInstruction &instruction : module->instructions)
      if (instruction.operands.size() > 3 && chooser.take())
        instruction.operands.pop_back();
    testCase.body = module->encode();
  }
}

/// A fault after the reader needs no bytecode, and text reduces further.
void convertToText(Case &testCase, Chooser &chooser, Workspace &workspace) {
  if (!chooser.take())
    return;
  if (OwnedOp root = workspace.parse(testCase.body))
    testCase = {Format::Text, testCase.pipeline, printGeneric(*root)};
}

/// Entries are found by their index, so they can be emptied but not removed.
void emptyBytecodeEntries(Case &testCase, Chooser &chooser, Workspace &) {
  std::optional<BytecodeFile> file = BytecodeFile::decode(testCase.body);
  if (!file)
    return;
  auto shrink = [&](std::string &data, size_t size) {
    if (data.size() > size && chooser.take())
      data.assign(size, '\0');
  };
  shrink(file->producer, 1);
  for (std::string &string : file->strings)
    shrink(string, 1);
  for (std::string &blob : file->properties)
    shrink(blob, 0);
  for (BytecodeFile::Entry &entry :
       llvm::concat<BytecodeFile::Entry>(file->attributes, file->types))
    shrink(entry.data, 0);
  if (std::string smaller = file->encode();
      smaller.size() < testCase.body.size())
    testCase.body = smaller;
}

void eraseBytes(Case &testCase, Chooser &chooser, Workspace &) {
  // Without its first four bytes the file would be taken for text.
  std::string rest =
      testCase.body.substr(std::min<size_t>(4, testCase.body.size()));
  eraseChosen(rest, chooser);
  testCase.body = testCase.body.substr(0, 4) + rest;
}

} // namespace mlirfuzz
