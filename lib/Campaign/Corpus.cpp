#include "mlirfuzz/Campaign/Corpus.h"

#include "mlirfuzz/Engine/EdgeMap.h"
#include "mlirfuzz/Engine/Runner.h"
#include "mlirfuzz/Support/Parallel.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace fs = llvm::sys::fs;
using llvm::sys::path::filename;

namespace mlirfuzz {

Error mergeFindings(const Folder &folder, const Folder &other) {
  for (const std::string &id : other.store().ids())
    if (Error error = folder.store().merge(other.store(), id))
      return error;
  return Error::success();
}

/// Files of one name are taken to be alike.
static Error copyMissing(StringRef from, StringRef to) {
  if (Error error = makeFolder(to))
    return error;
  for (const std::string &file : listFolder(from)) {
    std::string copy = joinPath(to, filename(file));
    if (fs::exists(copy))
      continue;
    Expected<std::string> bytes = readFile(file);
    if (bytes) {
      if (Error error = writeFile(copy, *bytes, Durability::Unsynced))
        return error;
    } else if (fs::exists(file)) {
      reportDamage(bytes.takeError(), "it is not merged; copy it by hand");
    } else {
      // A campaign that runs on the other folder deletes files.
      llvm::consumeError(bytes.takeError());
    }
  }
  return Error::success();
}

Error mergeFolder(const Folder &folder, const Folder &other) {
  Error error = mergeFindings(folder, other);
  if (error || (error = copyMissing(other.queue(), folder.queue())))
    return error;
  for (const std::string &target : other.corpusTargets())
    if ((error = copyMissing(other.corpus(target), folder.corpus(target))))
      return error;
  return mergeEdges(folder.edges(), other.edges());
}

static Expected<std::string> minimize(StringRef corpus, const Target &target) {
  std::vector<std::pair<uint64_t, std::string>> files;
  for (const std::string &file : listFolder(corpus))
    std::ignore = fs::file_size(file, files.emplace_back(0, file).first);
  llvm::sort(files);

  Runner runner(target);
  std::vector<bool> seen(coverageCounters().size());
  size_t kept = 0;
  for (const std::string &file : llvm::make_second_range(files)) {
    Expected<std::string> input = readFile(file);
    if (!input)
      reportDamage(input.takeError(), "it stays, and can be deleted");
    RunResult result =
        input ? runner.run(*input) : RunResult{RunResult::Unknown};
    bool stays = result.type != RunResult::NoFault;
    for (Feature feature : result.features) {
      stays |= !seen[edgeOf(feature)];
      seen[edgeOf(feature)] = true;
    }
    kept += stays;
    if (std::error_code code = stays ? std::error_code() : fs::remove(file))
      return llvm::createFileError(file, code);
  }
  return llvm::formatv("{0} of {1} inputs stay", kept, files.size()).str();
}

Expected<std::vector<std::string>> minimizeCorpus(const Folder &folder,
                                                  unsigned jobs) {
  std::vector<std::string> names = folder.corpusTargets();
  return mapInProcesses<std::string>(
      {names.size(), jobs, "Minimizing corpora"},
      [&](size_t index) -> Expected<std::string> {
        const Target *target = findTarget(names[index]);
        Expected<std::string> line =
            target ? minimize(folder.corpus(names[index]), *target)
                   : std::string("not a target of this build; all inputs stay");
        if (!line)
          return line;
        return names[index] + ": " + *line;
      });
}

} // namespace mlirfuzz
