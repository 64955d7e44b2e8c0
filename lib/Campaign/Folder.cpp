#include "mlirfuzz/Campaign/Folder.h"
#include "mlirfuzz/Symbols/Prebuilt.h"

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
  Folder folder(root);
  folder.version = marker ? formatVersionOf(*marker) : std::nullopt;
  if (llvm::json::Path::Root ignored; folder.version)
    llvm::json::ObjectMapper(*marker, ignored)
        .mapOptional("instrumented", folder.libraries);
  else
    reportDamage(
        marker ? createStringError(markerOf(root) + " has no format_version")
               : marker.takeError(),
        "the next `run` or `triage` on this folder writes it again");
  if (folder.version > kFormatVersion)
    return createStringError("'" + root +
                             "' is of a newer mlirfuzz; upgrade to open it");
  return folder;
}

Expected<Folder> Folder::openForRun(StringRef root) {
  auto unwritable = [&](Error error) {
    return createStringError("cannot write to '" + root + "' (" +
                             toString(std::move(error)) +
                             "); give --out a folder that you can write to");
  };
  Libraries libraries = extraLibraries();
  auto writeMarker = [&] {
    llvm::json::Object marker{{"format_version", kFormatVersion}};
    if (!libraries.empty())
      marker["instrumented"] = llvm::json::Array(libraries);
    return writeJSON(markerOf(root), std::move(marker));
  };
  if (Error error = makeFolder(root);
      error || (!isCampaign(root) && (error = writeMarker())))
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
  libraries.insert_range(folder->libraries);
  bool isCurrent = folder->version == kFormatVersion &&
                   libraries.size() == folder->libraries.size();
  if (Error error = makeFolder(joinPath(root, "findings"));
      error || (!isCurrent && (error = writeMarker())))
    return unwritable(std::move(error));
  folder->store().removeDrafts();
  return folder;
}

} // namespace mlirfuzz
