#include "mlirfuzz/Triage/Extension.h"

#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Installation.h"
#include "mlirfuzz/Support/Process.h"
#include "mlirfuzz/Support/Program.h"
#include "mlirfuzz/Support/Text.h"
#include "mlirfuzz/Triage/Twin.h"

#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <unistd.h>

namespace mlirfuzz {

namespace fs = llvm::sys::fs;

bool instrumentsOnDemand() {
  return StringRef(getenv("MLIRFUZZ_ON_DEMAND")) != "0";
}

static std::string problem = "build with it in -DMLIRFUZZ_PROFILE";

StringRef whyNotInstrumented() { return problem; }

/// Returns the folder of an extension that has `programs`.
static Expected<std::string> makeExtension(const std::string &libraries,
                                           ArrayRef<std::string> programs) {
  Expected<std::string> folder = claimTwin(libraries);
  if (!folder || llvm::all_of(programs, [&](StringRef name) {
        return fs::exists(joinPath(*folder, "bin", name));
      }))
    return folder;
  std::vector<std::string> arguments = {*folder, libraries};
  llvm::append_range(arguments, programs);
  if (Error error = runTwinScript("extend.sh", arguments))
    return error;
  return folder;
}

void restartWith(const Libraries &libraries, ArrayRef<std::string> harnesses) {
  Libraries all = extraLibraries();
  for (StringRef library : libraries) {
    if (!isPrebuilt(library))
      continue;
    all.emplace(library);
    // With assertions, its extensions need symbols that only assertions give
    // it.
    if (library.contains("Transform") &&
        (library.ends_with("Ops") || library.ends_with("Extension")) &&
        isPrebuilt("MLIRTransformDialect"))
      all.emplace("MLIRTransformDialect");
  }
  if (all == extraLibraries() || !instrumentsOnDemand())
    return;

  std::vector<std::string> programs = {"mlirfuzz"};
  llvm::append_range(programs, harnesses);
  Expected<std::string> folder = makeExtension(llvm::join(all, ","), programs);
  if (!folder) {
    problem = printable(toString(folder.takeError()));
    return;
  }
  auto line = exitOnError(llvm::errorOrToExpected(
      llvm::MemoryBuffer::getFileAsStream("/proc/self/cmdline")));
  std::vector<std::string> words;
  for (StringRef word : llvm::split(line->getBuffer().drop_back(), '\0'))
    words.emplace_back(word);
  problem = toString(runInTwin(*folder, words));
}

bool keepReadable(StringRef path) {
  if (fs::file_status status; fs::status(path, status) || !fs::is_other(status))
    return true;
  int descriptor = STDIN_FILENO;
  if (StringRef number = path;
      path != "/dev/stdin" && (!number.consume_front("/dev/fd/") ||
                               number.getAsInteger(10, descriptor)))
    return false;
  Capture copy;
  llvm::raw_fd_ostream(copy.descriptor(), /*shouldClose=*/false)
      << exitOnError(readFile(path));
  copy.attachTo(descriptor);
  return true;
}

std::string idWithoutExtension(const Case &testCase) {
  std::string bytes = testCase.encode();
  ProgramRun run{{joinPath(Extension::ofThisProgram().base, "bin/mlirfuzz"),
                  "replay", "/dev/stdin",
                  "--pipeline=" + testCase.pipeline.str()},
                 {"MLIRFUZZ_ON_DEMAND=0"},
                 bytes};
  return llvm::getToken(
             StringRef(runProgram(run).output).split("\n\n  id ").second)
      .first.str();
}

} // namespace mlirfuzz
