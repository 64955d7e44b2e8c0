// Reads commands as a shell would. Nothing here runs one.

#ifndef MLIRFUZZ_INTAKE_SHELL_H
#define MLIRFUZZ_INTAKE_SHELL_H

#include "mlirfuzz/Support/LLVM.h"

#include "llvm/ADT/StringMap.h"

namespace mlirfuzz {

struct ShellCommand {
  /// Without quotes and redirections. What only a running shell could know,
  /// such as `$(date)` or an unset `$FLAGS`, stays as it is written.
  std::vector<std::string> words;
  /// The files after `<` and `>`; empty if there are none.
  std::string inputFile, outputFile;
  /// Whether the output is added to its file, as with `>>`.
  bool appends = false;
  /// The text of a here-document or of a `<<<`.
  std::optional<std::string> inputText;
};

/// Commands that are joined by `|`.
using ShellPipe = std::vector<ShellCommand>;

class ShellReader {
public:
  /// Takes one line off `text`, with the lines that continue it and with its
  /// here-documents. Returns the pipes between its `&&`, `||` and `;`.
  ///
  /// Typographic dashes and quotes count as plain ones, and a word goes on
  /// until its brackets are closed, since commands get pasted that way.
  std::vector<ShellPipe> takeLine(StringRef &text);

  /// Reads all of `script`.
  std::vector<ShellPipe> read(StringRef script);

private:
  std::string takeWord(StringRef &text) const;
  std::string takeQuoted(StringRef &text, char quote) const;
  std::string takeExpansion(StringRef &text, bool &isKnown) const;
  bool assign(ArrayRef<std::string> words);

  llvm::StringMap<std::string> variables;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_INTAKE_SHELL_H
