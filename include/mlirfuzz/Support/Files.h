// Files and paths, with errors that name the path.

#ifndef MLIRFUZZ_SUPPORT_FILES_H
#define MLIRFUZZ_SUPPORT_FILES_H

#include "mlirfuzz/Support/Fields.h"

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

enum class Durability : uint8_t {
  /// On the disk when the call returns.
  Synced,
  /// For what is made again if a power cut damages it, or is synced later.
  Unsynced
};

/// Replaces `path` atomically: a reader sees the old or the new contents.
Error writeFile(const Twine &path, StringRef contents,
                Durability durability = Durability::Synced);
Error writeJSON(const Twine &path, const llvm::json::Value &value,
                Durability durability = Durability::Synced);

/// Renames a file or a folder, and syncs its new name.
Error moveFile(const Twine &from, const Twine &to);

/// Syncs all that has been written to the file system that holds `folder`.
Error syncAll(const Twine &folder);

/// Maps `path` for writing, shared with all who do so. A file that is missing
/// or has another size is first replaced by `size` zeros.
Expected<llvm::sys::fs::mapped_file_region> mapFile(const Twine &path,
                                                    size_t size);

/// Makes the folder and its parents, and syncs their names.
Error makeFolder(const Twine &path);

/// The entries of the folder `path`, sorted; none if it does not exist.
std::vector<std::string> listFolder(const Twine &path);

enum class Hidden : uint8_t { Skip, List };

/// The files at or under `path`, sorted. A hidden folder is never entered, but
/// may be listed like a file.
Expected<std::vector<std::string>> listFiles(StringRef path,
                                             Hidden hidden = Hidden::Skip);

/// Tells the user, once, that a file cannot be used and what to do about it.
void reportDamage(Error problem, const Twine &remedy);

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
