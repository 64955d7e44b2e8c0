#include "mlirfuzz/Support/Installation.h"

#include "mlirfuzz/Support/Files.h"

#include "llvm/Support/Path.h"

namespace fs = llvm::sys::fs;

namespace mlirfuzz {

std::string programPath() { return fs::getMainExecutable(nullptr, nullptr); }

std::string installedPath(const Twine &relative) {
  using llvm::sys::path::parent_path;
  static const std::string folder = parent_path(programPath()).str();
  static const bool isFlat = fs::exists(joinPath(folder, "share/mlirfuzz"));
  return joinPath(isFlat ? StringRef(folder) : parent_path(folder), relative);
}

StringRef stockOptPath() {
  static const std::string text =
      exitOnError(readFile(installedPath("share/mlirfuzz/opt.txt")));
  return StringRef(text).rtrim('\n');
}

bool fuzzesUpstream() {
  return llvm::sys::path::filename(stockOptPath()).starts_with("mlir-opt");
}

std::string cachePath(const Twine &relative) {
  llvm::SmallString<128> folder;
  llvm::sys::path::cache_directory(folder);
  return joinPath(folder, "mlirfuzz", relative);
}

} // namespace mlirfuzz
