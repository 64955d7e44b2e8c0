#include "mlirfuzz/Triage/Store.h"

#include "mlirfuzz/Support/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <unistd.h>

namespace fs = llvm::sys::fs;
namespace json = llvm::json;

namespace mlirfuzz {

static constexpr Format kFormats[] = {Format::Text, Format::Bytecode,
                                      Format::SPIRV};

std::string Store::path(StringRef id, const Twine &file) const {
  return joinPath(folder, id, file);
}

bool Store::contains(StringRef id) const {
  return fs::exists(path(id, "finding.json"));
}

std::vector<std::string> Store::ids() const {
  std::vector<std::string> all;
  for (const std::string &entry : listFolder(folder))
    if (StringRef id = llvm::sys::path::filename(entry); contains(id))
      all.push_back(id.str());
  return all;
}

Expected<Finding> Store::load(StringRef id) const {
  std::string file = path(id, "finding.json");
  Finding finding;
  if (Error error = readJSON(file, finding))
    return error;
  if (finding.formatVersion > kFormatVersion)
    return createStringError(file +
                             " is of a newer mlirfuzz; upgrade to read it");
  finding.id = id;
  return finding;
}

Expected<std::vector<Finding>> Store::loadAll() const {
  std::vector<Finding> findings;
  for (const std::string &id : ids())
    if (Error error = load(id).moveInto(findings.emplace_back()))
      return error;
  rankFindings(findings);
  return findings;
}

/// Reads the case in the file `stem` plus an extension; none if there is none.
static Expected<std::optional<Case>> loadCase(const std::string &stem,
                                              StringRef pipeline) {
  for (Format format : kFormats) {
    std::string file = stem + extensionOf(format).str();
    if (!fs::exists(file))
      continue;
    Expected<std::string> bytes = readFile(file);
    Expected<Case> testCase =
        bytes ? Case::decode(*bytes, format) : bytes.takeError();
    if (!testCase)
      return testCase.takeError();
    if (format != Format::Text)
      if (Error error = Pipeline::parse(pipeline).moveInto(testCase->pipeline))
        return error;
    return std::move(*testCase);
  }
  return std::nullopt;
}

Expected<Case> Store::loadOriginal(const Finding &finding) const {
  auto original = loadCase(path(finding.id, "original"), finding.pipeline);
  if (!original)
    return original.takeError();
  if (!*original)
    return createStringError(path(finding.id, "original.*") + " is missing");
  return std::move(**original);
}

Expected<Case> Store::loadReduced(const Finding &finding) const {
  auto reduced = loadCase(path(finding.id, "reduced"), finding.reducedPipeline);
  if (!reduced)
    return reduced.takeError();
  return *reduced ? std::move(**reduced) : loadOriginal(finding);
}

Expected<bool> Store::addFiles(StringRef id, const Files &files) const {
  // The folder appears whole or not at all, and only one rename can win.
  std::string draft = joinPath(folder, ".new-" + Twine(getpid()));
  std::ignore = fs::remove_directories(draft);
  if (Error error = makeFolder(draft))
    return error;
  for (const auto &[name, contents] : files)
    if (Error error = writeFile(joinPath(draft, name), contents))
      return error;
  std::error_code code = fs::rename(draft, joinPath(folder, id));
  if (!code)
    return true;
  std::ignore = fs::remove_directories(draft);
  if (contains(id))
    return false;
  return llvm::createFileError(joinPath(folder, id), code);
}

Expected<bool> Store::add(const Finding &finding, const Case &original,
                          StringRef stack) const {
  return addFiles(
      finding.id,
      {{"finding.json", llvm::formatv("{0:2}\n", toJSON(finding))},
       {"original" + extensionOf(original.format).str(), original.encode()},
       {"stack.txt", stack.str()}});
}

Error Store::merge(const Store &other, StringRef id) const {
  Expected<Finding> theirs = other.load(id);
  if (!theirs)
    return theirs.takeError();
  if (contains(id))
    return update(id, [&](Finding &ours) {
      // The larger count, so that merging twice changes nothing.
      ours.hits = std::max(ours.hits, theirs->hits);
      if (ours.status == "new")
        ours.status = theirs->status;
      if (ours.url.empty())
        ours.url = theirs->url;
    });
  Files files;
  for (const std::string &file : listFolder(joinPath(other.folder, id)))
    if (Error error = readFile(file).moveInto(
            files.emplace_back(llvm::sys::path::filename(file), "").second))
      return error;
  return addFiles(id, files).takeError();
}

Error Store::update(StringRef id, function_ref<void(Finding &)> change) const {
  Expected<FileLock> lock =
      FileLock::acquire(joinPath(folder, ".lock"), /*wait=*/true);
  Expected<Finding> finding = lock ? load(id) : lock.takeError();
  if (!finding)
    return finding.takeError();
  json::Value before = *finding;
  change(*finding);
  json::Value after = *finding;
  return after == before ? Error::success()
                         : writeJSON(path(id, "finding.json"), after);
}

Error Store::addHits(const llvm::StringMap<int64_t> &hitsById) const {
  for (const auto &entry : hitsById)
    if (Error error = update(entry.first(), [&](Finding &finding) {
          finding.hits += entry.second;
        }))
      return error;
  return Error::success();
}

Error Store::saveReduced(StringRef id, const Case &reduced) const {
  return writeFile(path(id, "reduced" + extensionOf(reduced.format)),
                   reduced.encode());
}

} // namespace mlirfuzz
