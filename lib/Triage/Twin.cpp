#include "mlirfuzz/Triage/Twin.h"

#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Installation.h"
#include "mlirfuzz/Support/Process.h"
#include "mlirfuzz/Support/Text.h"
#include "mlirfuzz/Symbols/Prebuilt.h"

#include "llvm/Support/Errno.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace mlirfuzz {

Expected<std::string> claimTwin(StringRef key) {
  const std::string &base = Extension::ofThisProgram().base;
  llvm::sys::fs::file_status status;
  std::ignore = llvm::sys::fs::status(joinPath(base, "bin/mlirfuzz"), status);
  std::string folder = cachePath(
      "extensions/" +
      shortHash(
          base + key.str() +
          std::to_string(
              status.getLastModificationTime().time_since_epoch().count())));
  if (Error error = makeFolder(folder))
    return createStringError(
        toString(std::move(error)) +
        "; set XDG_CACHE_HOME to a folder that you can write to");
  int lock = open(folder.c_str(), O_RDONLY);
  flock(lock, LOCK_SH);
  futimens(lock, nullptr);
  return folder;
}

Error runTwinScript(StringRef name, ArrayRef<std::string> arguments) {
  const std::string &base = Extension::ofThisProgram().base;
  std::vector<std::string> words = {
      joinPath(base, "share/mlirfuzz/extend", name), base};
  llvm::append_range(words, arguments);
  Capture reason;
  int end = waitForChild(forkChild([&] {
    silence(STDIN_FILENO);
    reason.attachTo(STDOUT_FILENO);
    execv(words[0].c_str(), toArgv(words).data());
    return 2;
  }));
  if (!end)
    return Error::success();
  std::string text = StringRef(reason.take()).trim().str();
  return createStringError(text.empty() ? words[0] + " " + describeEnd(end)
                                        : text);
}

Error runInTwin(StringRef twin, ArrayRef<std::string> commandLine) {
  llvm::outs().flush();
  execv(joinPath(twin, "bin/mlirfuzz").c_str(), toArgv(commandLine).data());
  return createStringError("cannot start the program in " + twin + ": " +
                           llvm::sys::StrError());
}

} // namespace mlirfuzz
