// Finds the commands and the IR in what a person wrote.

#ifndef MLIRFUZZ_INTAKE_BUGREPORT_H
#define MLIRFUZZ_INTAKE_BUGREPORT_H

#include "mlirfuzz/Intake/Shell.h"

namespace mlirfuzz {

struct BugReport {
  std::vector<ShellPipe> commands;
  /// The blocks of IR or assembly that no command gives a name.
  std::vector<std::string> inputs;
  /// How the commands were guessed, if the report has none.
  std::string guess;

  /// Reads Markdown, plain text or a pasted terminal.
  static BugReport parse(StringRef text);

  /// One report for each test that a patch adds to; none if `text` is no patch.
  static std::vector<BugReport> parsePatch(StringRef text);

  /// Sets `commands` to the passes and the translation that `prose` names.
  void guessCommand(StringRef prose);
};

/// Whether the first line of `text` is a command and not IR.
bool startsWithCommand(StringRef text);

/// The commands that the comments of a file of IR have without a `RUN:`.
std::vector<ShellPipe> findCommandsInComments(StringRef text);

/// The IR or assembly in `block`, without what a tool or a person has written
/// around it; empty if there is none. In prose, the IR ends at the first line
/// outside all brackets that does not start an op.
std::string takeIR(StringRef block, bool isProse = false);

bool isHTML(StringRef text);

/// Turns a page into Markdown, as far as BugReport::parse() needs it.
std::string htmlToMarkdown(StringRef html);

} // namespace mlirfuzz

#endif // MLIRFUZZ_INTAKE_BUGREPORT_H
