#include "mlirfuzz/Engine/EdgeMap.h"

#include "mlirfuzz/Runtime/Coverage.h"
#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Installation.h"

#include "llvm/Support/Path.h"

using llvm::sys::path::filename;

namespace mlirfuzz {

static std::string readOrEmpty(StringRef path) {
  return llvm::expectedToOptional(readFile(path)).value_or("");
}

Expected<EdgeMap> EdgeMap::open(StringRef folder) {
  if (Error error = makeFolder(folder))
    return error;
  Expected<FileLock> lock =
      FileLock::acquire(joinPath(folder, ".lock"), /*wait=*/true);
  if (!lock)
    return lock.takeError();
  EdgeMap map;
  if (Error error = mapFile(joinPath(folder, filename(programPath())),
                            std::max<size_t>(coverageCounters().size(), 1))
                        .moveInto(map.region))
    return error;
  return map;
}

ReachedEdges ReachedEdges::read(StringRef folder) {
  ReachedEdges most;
  for (const std::string &path : listFolder(folder)) {
    std::string bytes = readOrEmpty(path);
    if (int64_t count = llvm::count(bytes, 1); count > most.count)
      most = {filename(path).str(), std::move(bytes), count};
  }
  return most;
}

Error mergeEdges(StringRef folder, StringRef other) {
  for (const std::string &from : listFolder(other)) {
    std::string to = joinPath(folder, filename(from));
    std::string theirs = readOrEmpty(from), ours = readOrEmpty(to);
    if (!ours.empty() && ours.size() != theirs.size())
      continue;
    for (auto [their, our] : llvm::zip(theirs, ours))
      their = std::max(their, our);
    if (Error error = makeFolder(folder);
        error || (error = writeFile(to, theirs)))
      return error;
  }
  return Error::success();
}

} // namespace mlirfuzz
