#include "mlirfuzz/Campaign/Folder.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace mlirfuzz {

static std::string markerOf(StringRef root) {
  return joinPath(root, "campaign.json");
}

bool Folder::isCampaign(StringRef root) {
  return llvm::sys::fs::exists(markerOf(root));
}

std::vector<std::string> Folder::corpusTargets() const {
  std::vector<std::string> names = listFolder(joinPath(root, "corpus"));
  for (std::string &name : names)
    name = llvm::sys::path::filename(name).str();
  return names;
}

Expected<Folder> Folder::open(StringRef root) {
  if (!isCampaign(root))
    return createStringError(
        "'" + root + "' is not a campaign folder; give one that " +
        "`mlirfuzz run` or `mlirfuzz triage` has made with --out");
  Expected<llvm::json::Value> marker = readJSON(markerOf(root));
  if (!marker)
    return marker.takeError();
  const llvm::json::Object *fields = marker->getAsObject();
  if (!fields ||
      fields->getInteger("format_version").value_or(INT64_MAX) > kFormatVersion)
    return createStringError("'" + root +
                             "' is of a newer mlirfuzz; upgrade to open it");
  return Folder(root);
}

Expected<Folder> Folder::openForRun(StringRef root) {
  auto unwritable = [&](Error error) {
    return createStringError("cannot write to '" + root + "' (" +
                             toString(std::move(error)) +
                             "); give --out a folder that you can write to");
  };
  if (Error error = makeFolder(root))
    return unwritable(std::move(error));
  if (!isCampaign(root))
    if (Error error =
            writeJSON(markerOf(root),
                      llvm::json::Object{{"format_version", kFormatVersion}}))
      return unwritable(std::move(error));
  Expected<Folder> folder = open(root);
  if (!folder)
    return folder;
  if (std::error_code code =
          llvm::sys::fs::access(root, llvm::sys::fs::AccessMode::Write))
    return unwritable(llvm::errorCodeToError(code));
  Expected<FileLock> lock =
      FileLock::acquire(joinPath(root, ".lock"), /*wait=*/false);
  if (!lock) {
    llvm::consumeError(lock.takeError());
    return createStringError("'" + root +
                             "' is in use by another mlirfuzz; wait for it, " +
                             "or give --out another folder");
  }
  folder->lock.emplace(std::move(*lock));
  if (Error error = makeFolder(joinPath(root, "findings")))
    return unwritable(std::move(error));
  return folder;
}

} // namespace mlirfuzz
