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

namespace {
/// What one input adds to those that have run before it in its process.
struct Contribution {
  /// False if it has a fault, or cannot be read.
  bool hasRun = false;
  std::vector<uint32_t> edges;

  void fields(this auto &self, auto visit) {
    visit("has_run", self.hasRun);
    visit("edges", self.edges);
  }
};
using Contributions = std::vector<Contribution>;
} // namespace

static std::vector<std::string> shortestFirst(StringRef corpus) {
  std::vector<std::pair<uint64_t, std::string>> files;
  for (const std::string &file : listFolder(corpus))
    std::ignore = fs::file_size(file, files.emplace_back(0, file).first);
  llvm::sort(files);
  return {std::from_range, llvm::make_second_range(files)};
}

/// Runs each `stride`th of `files`.
static Contributions runShare(const Target &target, ArrayRef<std::string> files,
                              size_t stride) {
  Runner runner(target);
  std::vector<bool> seen(coverageCounters().size());
  Contributions all;
  for (size_t index = 0; index < files.size(); index += stride) {
    Expected<std::string> input = readFile(files[index]);
    if (!input)
      reportDamage(input.takeError(), "it stays, and can be deleted");
    RunResult result =
        input ? runner.run(*input) : RunResult{RunResult::Unknown};
    Contribution &added = all.emplace_back(result.type == RunResult::NoFault);
    for (Feature feature : result.features)
      if (!seen[edgeOf(feature)]) {
        seen[edgeOf(feature)] = true;
        added.edges.push_back(edgeOf(feature));
      }
  }
  return all;
}

static Expected<std::string> minimize(StringRef corpus, const Target &target,
                                      unsigned jobs) {
  std::vector<std::string> files = shortestFirst(corpus);
  // A runner takes as long to start as a hundred inputs take to run.
  size_t shares = std::clamp<size_t>(files.size() / 100, 1, jobs);
  auto results = mapInProcesses<Contributions>(
      {shares, jobs, ""}, [&](size_t share) -> Expected<Contributions> {
        return runShare(target, ArrayRef(files).drop_front(share), shares);
      });
  if (!results)
    return results.takeError();

  // An edge that is new among all inputs was new in its share too.
  llvm::DenseSet<uint32_t> seen;
  size_t kept = 0;
  for (auto [index, file] : llvm::enumerate(files)) {
    const Contribution &added = (*results)[index % shares][index / shares];
    size_t before = seen.size();
    seen.insert_range(added.edges);
    bool stays = !added.hasRun || seen.size() > before;
    kept += stays;
    if (std::error_code code = stays ? std::error_code() : fs::remove(file))
      return llvm::createFileError(file, code);
  }
  return llvm::formatv("{0} of {1} inputs stay", kept, files.size()).str();
}

Expected<std::vector<std::string>> minimizeCorpus(const Folder &folder,
                                                  unsigned jobs) {
  std::vector<std::string> lines;
  for (const std::string &name : folder.corpusTargets()) {
    const Target *target = findTarget(name);
    Expected<std::string> line =
        target ? minimize(folder.corpus(name), *target, jobs)
               : std::string("not a target of this build; all inputs stay");
    if (!line)
      return line.takeError();
    lines.push_back(name + ": " + *line);
  }
  return lines;
}

} // namespace mlirfuzz
