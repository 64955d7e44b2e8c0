// The subcommands, and the options that several of them share.

#ifndef MLIRFUZZ_TOOLS_MLIRFUZZ_COMMANDS_H
#define MLIRFUZZ_TOOLS_MLIRFUZZ_COMMANDS_H

#include "mlirfuzz/Campaign/Triager.h"
#include "mlirfuzz/Engine/Settings.h"
#include "mlirfuzz/Support/Text.h"

#include "llvm/Support/CommandLine.h"

namespace mlirfuzz {

namespace cl = llvm::cl;

/// The exit status of a command that did its work: 0, or 1 if it saw a fault.
using ExitStatus = Expected<int>;

/// Runs `body` as all that the program does, and gives the status for main().
/// Whatever else ends the program, ends it with 2.
int runWithExitStatus(function_ref<ExitStatus()> body);

struct Command : cl::SubCommand {
  Command(StringRef name, StringRef description, ExitStatus (*run)())
      : cl::SubCommand(name, description), run(run) {
    all().push_back(this);
  }
  static std::vector<Command *> &all();

  ExitStatus (*run)();
};

/// The options of a command that makes findings.
struct TriageFlags {
  explicit TriageFlags(Command &command);
  Expected<TriageOptions> get() const;

  cl::opt<std::string> out;
  cl::opt<unsigned> jobs;
  cl::list<std::string> tools, known;
  cl::opt<bool> noReduce, failOnNew;
};

/// The options of a command that makes mutants.
struct MutationFlags {
  explicit MutationFlags(Command &command);
  Expected<Settings> settings();
  uint64_t randomSeed() const;

  cl::list<std::string> seeds, passes, dialects;
  cl::opt<std::string> pipeline;
  cl::opt<bool> noDefaultSeeds;
  cl::opt<uint64_t> seed;
};

/// The options that `check-patch` hands on to `run`.
struct CampaignFlags {
  explicit CampaignFlags(Command &command);

  cl::opt<std::string> until;
  cl::list<std::string> findings;
  cl::opt<bool> dropFailingSeeds;
};

/// How a command comes to its end.
struct Conclusion {
  /// Until when findings are finished, by now(); 0 for not at all.
  double deadline = HUGE_VAL;
  /// Whether Ctrl-C or the time has stopped the replays of the queue.
  bool isCutShort = false;
  /// The user's own passes and dialects.
  Focus focus;
  /// A finding with this in its title is wanted too, unless it is empty.
  std::string until;
};

/// Finishes the findings, writes the reports and prints the best findings.
ExitStatus conclude(const Folder &folder, const TriageFlags &flags,
                    const TriageOptions &options,
                    const Conclusion &conclusion = {});

/// Returns `status`. If that is an error, the folder's verdict says so too.
ExitStatus sayIfNotChecked(const Folder &folder, ExitStatus status);

/// The seconds that a --time option stands for.
Expected<double> parseDuration(StringRef text);

/// The value of a --pipeline option, if it was given.
Expected<std::optional<Step>>
parsePipelineFlag(const cl::opt<std::string> &flag);

inline constexpr llvm::StringLiteral kOutHelp =
    "The campaign folder; it is made, or added to";
inline constexpr llvm::StringLiteral kKnownHelp =
    "Findings that are dealt with: a campaign folder, or a file from `list "
    "--signatures`";
inline constexpr llvm::StringLiteral kPipelineHelp =
    "What to run instead of what the file says: mlir-opt's flags, or a pass "
    "pipeline";

} // namespace mlirfuzz

#endif // MLIRFUZZ_TOOLS_MLIRFUZZ_COMMANDS_H
