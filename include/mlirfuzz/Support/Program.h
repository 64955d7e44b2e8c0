// Runs another program under limits, and says exactly how it ended.
//
// llvm::sys::ExecuteAndWait() limits the time on the clock, which a pause uses
// up, and leaves the program running when its caller is killed.

#ifndef MLIRFUZZ_SUPPORT_PROGRAM_H
#define MLIRFUZZ_SUPPORT_PROGRAM_H

#include "mlirfuzz/Support/LLVM.h"

namespace mlirfuzz {

struct ProgramRun {
  /// The path of the program, and its arguments.
  std::vector<std::string> words;
  /// Each `NAME=VALUE` takes the place of this process's own.
  std::vector<std::string> environment;
  StringRef input;
  bool keepOutput = true;
  unsigned cpuSeconds = 60;
};

/// With the processes that it starts, a program may have this much memory.
inline constexpr size_t kProgramMemoryMB = 4096;

struct ProgramResult {
  enum Ending : uint8_t {
    /// `code` is its exit status.
    Exited,
    /// `code` is a signal that a program brings on itself.
    Crashed,
    /// It used up its CPU time.
    OutOfTime,
    /// The endings from here on say nothing about the program.
    OutOfMemory,
    /// For a minute it neither ended nor used up its CPU time.
    Stalled,
    /// `code` is the signal that somebody else sent.
    Killed,
    /// `code` is the error number.
    NotStarted
  };
  Ending ending;
  int code;
  std::string output, errors;
};

/// Uses no file. The program, and all that it starts, end with the caller.
ProgramResult runProgram(const ProgramRun &run);

} // namespace mlirfuzz

#endif // MLIRFUZZ_SUPPORT_PROGRAM_H
