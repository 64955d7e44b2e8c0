// Files and paths, with errors that name the path.

#ifndef MLIRFUZZ_SUPPORT_FILES_H
#define MLIRFUZZ_SUPPORT_FILES_H

#include "mlirfuzz/Support/LLVM.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"

namespace mlirfuzz {

std::string joinPath(const Twine &a, const Twine &b, const Twine &c = "");

Expected<std::string> readFile(const Twine &path);
Expected<llvm::json::Value> readJSON(const Twine &path);

template <typename T>
Error readJSON(const Twine &path, T &out) {
  Expected<llvm::json::Value> value = readJSON(path);
  if (!value)
    return value.takeError();
  llvm::json::Path::Root root;
  return fromJSON(*value, out, root)
             ? Error::success()
             : llvm::createFileError(path, root.getError());
}

/// Replaces `path` atomically: a reader sees the old or the new contents.
Error writeFile(const Twine &path, StringRef contents);
Error writeJSON(const Twine &path, const llvm::json::Value &value);

/// Maps `path` for writing, shared with all who do so. A file that is missing
/// or has another size is first replaced by `size` zeros.
Expected<llvm::sys::fs::mapped_file_region> mapFile(const Twine &path,
                                                    size_t size);

Error makeFolder(const Twine &path);

/// The entries of the folder `path`, sorted; none if it does not exist.
std::vector<std::string> listFolder(const Twine &path);

/// The files at or under `path`, sorted, without hidden ones.
Expected<std::vector<std::string>> listFiles(StringRef path);

/// The path of the running program.
std::string programPath();

/// The path of `relative` under the prefix that holds this program's bin/, or,
/// as OSS-Fuzz has it, the program itself.
std::string installedPath(const Twine &relative);

/// The mlir-opt, or a project's own tool like it, that has no instrumentation.
StringRef stockOptPath();

/// A private folder that is removed with this object.
class ScratchFolder {
public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder &) = delete;
  ~ScratchFolder();
  std::string path(const Twine &name) const { return joinPath(root, name); }

private:
  std::string root;
};

/// An exclusive lock on a file, which ends with this object or the process.
class FileLock {
public:
  /// Fails at once if another process holds the lock, unless `wait` is set.
  static Expected<FileLock> acquire(const Twine &path, bool wait);
  FileLock(FileLock &&other) noexcept
      : descriptor(std::exchange(other.descriptor, -1)) {}
  ~FileLock();

private:
  explicit FileLock(int descriptor) : descriptor(descriptor) {}
  int descriptor;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_SUPPORT_FILES_H
