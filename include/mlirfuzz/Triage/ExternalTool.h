// Another build or version of mlir-opt, or a program like it.

#ifndef MLIRFUZZ_TRIAGE_EXTERNALTOOL_H
#define MLIRFUZZ_TRIAGE_EXTERNALTOOL_H

#include "mlirfuzz/Execute/PassCatalog.h"
#include "mlirfuzz/Triage/Fault.h"

namespace mlirfuzz {

class ExternalTool {
public:
  /// `program` is a path, or a name on PATH. SPIR-V goes to the program beside
  /// it that has "translate" for "opt" in its name.
  static Expected<ExternalTool> open(StringRef program);
  /// The installed mlir-opt that the overlay is built on.
  static Expected<ExternalTool> stock();

  /// The program's name and version, such as "mlir-opt 19.1.7".
  StringRef name() const { return label; }

  struct Result {
    enum Kind : uint8_t { Passes, Rejects, Crashes, Hangs, NotRun } kind;
    /// The signal of a crash, or the first error.
    std::string detail;
    std::string log;

    std::string summary() const;
    /// Equal for two crashes of one tool at the same place.
    std::string crashKey() const;
  };

  /// `roundTrip` is the form to write the IR in and read it back from, if any.
  Result run(const Case &testCase, StringRef roundTrip = "",
             bool symbolize = false) const;

  /// The fault if the case crashes this tool.
  std::optional<Fault> findFault(const Case &testCase,
                                 Symbolizer &symbolizer) const;

private:
  ExternalTool() = default;
  Result execute(StringRef program, std::vector<std::string> arguments,
                 unsigned seconds = 60, bool symbolize = false) const;

  std::string opt, translate, label;
  std::optional<PassCatalog> passes;
  unsigned memoryLimitMB = 0;
};

/// The shell command that shows a fault of `testCase`, stored as `file`.
std::string commandFor(const Case &testCase, StringRef file,
                       StringRef roundTrip);

} // namespace mlirfuzz

#endif // MLIRFUZZ_TRIAGE_EXTERNALTOOL_H
