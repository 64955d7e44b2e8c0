// The commands that a lit test, or one of MLIR's crash reproducers, has for
// itself.

#ifndef MLIRFUZZ_INTAKE_LITTEST_H
#define MLIRFUZZ_INTAKE_LITTEST_H

#include "mlirfuzz/Intake/Shell.h"

namespace mlirfuzz {

/// The commands of the RUN lines, with the test's own substitutions applied.
/// Lit's, such as `%s` and `%t`, stay. Both branches of a `%if` are read.
Expected<std::vector<ShellPipe>> readRunLines(StringRef text);

/// The command that a crash reproducer records, if `text` is one.
std::optional<ShellPipe> readReproducerCommand(StringRef text);

/// The rest of `line` after a directive of lit's, such as `RUN:`, in a comment.
std::optional<StringRef> findDirective(StringRef line, StringRef directive);

/// The files that LLVM's split-file makes of `text`: their names and contents.
std::vector<std::pair<StringRef, StringRef>> splitIntoFiles(StringRef text);

} // namespace mlirfuzz

#endif // MLIRFUZZ_INTAKE_LITTEST_H
