// Status 1 means a finding. LLVM and the sanitizers use it for their errors, so
// this turns those into 2.

#include "Commands.h"

#include "llvm/Support/Process.h"

#include <fcntl.h>
#include <unistd.h>

// Reports come with addresses, which a Symbolizer resolves once for all runs.
// LeakSanitizer's options are read after AddressSanitizer's, into the same
// flags.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" const char *__lsan_default_options() {
  return "symbolize=0:exitcode=2";
}

namespace mlirfuzz {

static bool hasFinding;

static void onExit(int status, void *) {
  llvm::outs().flush();
  if (std::error_code code = llvm::outs().error()) {
    llvm::errs() << "error: cannot write the output: " << code.message()
                 << "\n";
    _exit(2);
  }
  _exit(status == 1 && !hasFinding ? 2 : status);
}

int runWithExitStatus(function_ref<ExitStatus()> body) {
  // The streams must be made first, or they would be gone by then.
  llvm::errs();
  llvm::outs();
  on_exit(onExit, nullptr);
  // A file that is opened later would take the place of a closed stream.
  if (fcntl(STDOUT_FILENO, F_GETFD) < 0)
    exitWithError("standard output is closed");
  std::ignore = llvm::sys::Process::FixupStandardFileDescriptors();
  ExitStatus status = body();
  if (!status) {
    llvm::outs().flush();
    exitWithError(printable(toString(status.takeError())));
  }
  hasFinding = *status == 1;
  return *status;
}

} // namespace mlirfuzz
