#include "mlirfuzz/Triage/Store.h"

#include "mlirfuzz/Case/Tokens.h"
#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Text.h"
#include "mlirfuzz/Triage/Ranking.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <fcntl.h>
#include <unistd.h>

namespace fs = llvm::sys::fs;
namespace json = llvm::json;
using llvm::sys::path::filename;

namespace mlirfuzz {

static constexpr llvm::StringLiteral kRecord = "finding.json",
                                     kStack = "stack.txt", kDraft = ".new-";
static constexpr llvm::StringLiteral kStems[] = {"original", "reduced"};

Store::Store(StringRef root) : root(root), folder(joinPath(root, "findings")) {}

std::string Store::path(StringRef id, const Twine &file) const {
  return joinPath(folder, id, file);
}

std::vector<std::string> Store::ids() const {
  std::vector<std::string> all;
  for (const std::string &entry : listFolder(folder))
    if (fs::is_directory(entry))
      all.push_back(filename(entry).str());
  return all;
}

/// The finding in `file`; none if that is of a later format version.
static Expected<std::optional<Finding>> readRecord(const std::string &file) {
  Expected<json::Value> value = readJSON(file);
  if (!value)
    return value.takeError();
  if (formatVersionOf(*value) > kFormatVersion)
    return std::nullopt;
  Finding finding;
  if (json::Path::Root root; !fromJSON(*value, finding, root))
    return llvm::createFileError(file, root.getError());
  return finding;
}

bool Store::has(StringRef id) const {
  return !errorToBool(readRecord(path(id, kRecord)).takeError());
}

std::optional<Finding> Store::load(StringRef id) const {
  std::optional<Finding> finding;
  if (Error error = readRecord(path(id, kRecord)).moveInto(finding))
    reportDamage(std::move(error),
                 "this finding is left out. `mlirfuzz triage --out " +
                     printable(shellQuote(root)) +
                     "` makes it again, without its marks, if its case still "
                     "fails; else delete its folder");
  else if (!finding)
    reportDamage(
        createStringError(path(id, kRecord) + " is of a newer mlirfuzz"),
        "upgrade to read it");
  else
    finding->id = id;
  return finding;
}

std::vector<Finding> Store::loadAll() const {
  std::vector<Finding> findings;
  for (const std::string &id : ids())
    if (std::optional<Finding> finding = load(id))
      findings.push_back(std::move(*finding));
  rankFindings(findings);
  return findings;
}

std::string Store::loadStack(StringRef id) const {
  std::string stack;
  if (Error error = readFile(path(id, kStack)).moveInto(stack))
    reportDamage(std::move(error),
                 "`mlirfuzz replay` of the case beside it prints the stack");
  return stack;
}

std::string Store::fileName(Which which, const Case &testCase) {
  return (kStems[which] + testCase.extension()).str();
}

static const CaseRecord &recordOf(const Finding &finding, Store::Which which) {
  return which == Store::Original ? finding.original : finding.reduced;
}

static Expected<Case> readCase(const std::string &stem,
                               const Pipeline &pipeline) {
  std::optional<Format> format = findFormat([&](const FormatInfo &info) {
    return info.read && fs::exists(stem + info.extension);
  });
  if (!format)
    return createStringError(stem + ".* is missing");
  std::string file = stem + infoOf(*format).extension.str();
  Expected<std::string> bytes = readFile(file);
  if (!bytes)
    return bytes.takeError();
  Expected<Case> testCase = bytes->empty()
                                ? createStringError("the file is empty")
                                : Case::decode(*bytes, *format);
  if (!testCase)
    return llvm::createFileError(file, testCase.takeError());
  if (!infoOf(*format).isText())
    testCase->pipeline = pipeline;
  return testCase;
}

static constexpr StringRef kCaseRemedy =
    "restore it from a copy. Until then no recheck calls this finding fixed";

std::optional<Case> Store::loadCase(const Finding &finding, Which which) const {
  std::optional<Case> testCase;
  if (Error error = readCase(path(finding.id, kStems[which]),
                             recordOf(finding, which).pipeline)
                        .moveInto(testCase))
    reportDamage(std::move(error),
                 which == Original
                     ? kCaseRemedy
                     : StringRef("`mlirfuzz triage` without paths makes it "
                                 "again, if the finding is open"));
  return testCase;
}

std::optional<Case> Store::loadOriginalAlone(StringRef id) const {
  return llvm::expectedToOptional(readCase(path(id, kStems[Original]), {}));
}

bool Store::isIntact(const Finding &finding, Which which,
                     const Case &loaded) const {
  const CaseRecord &record = recordOf(finding, which);
  // Without a digest, only gross damage shows. Some passes fail on no IR at
  // all.
  bool mayBeEmpty = which == Reduced && finding.reduced.ops == 1;
  bool isIntact =
      record.digest.empty()
          ? loaded.pipeline.str() == record.pipeline.str() &&
                (mayBeEmpty ||
                 !tokenize(StringRef(loaded.body).trim('\0')).empty())
          : loaded.digest() == record.digest;
  if (!isIntact)
    reportDamage(createStringError(path(finding.id, fileName(which, loaded)) +
                                   " has changed since it was stored"),
                 kCaseRemedy);
  return isIntact;
}

Error Store::setAside(StringRef path) const {
  std::string target = joinPath(root, "damaged", filename(path));
  while (fs::exists(target))
    target += "+";
  Error error = makeFolder(joinPath(root, "damaged"));
  return error ? std::move(error) : moveFile(path, target);
}

void Store::removeDrafts() const {
  std::error_code code;
  for (fs::directory_iterator it(folder, code), end; it != end && !code;
       it.increment(code))
    if (filename(it->path()).starts_with(kDraft))
      std::ignore = fs::remove_directories(it->path());
}

static Expected<FileLock> lockStore(StringRef folder) {
  return FileLock::acquire(joinPath(folder, ".lock"), /*wait=*/true);
}

Error Store::addFiles(StringRef id, const Files &files, bool replaces) const {
  // The folder appears whole or not at all.
  std::string draft = joinPath(folder, kDraft + Twine(getpid())),
              target = joinPath(folder, id);
  auto cleanUp =
      llvm::scope_exit([&] { std::ignore = fs::remove_directories(draft); });
  if (Error error = makeFolder(draft))
    return error;
  for (const auto &[name, contents] : files)
    if (Error error = writeFile(joinPath(draft, name), contents))
      return error;
  Expected<FileLock> lock = lockStore(folder);
  if (lock && replaces) {
    // The two folders change places in one step, so the finding is never
    // missing.
    if (renameat2(AT_FDCWD, draft.c_str(), AT_FDCWD, target.c_str(),
                  RENAME_EXCHANGE))
      return llvm::createFileError(target, llvm::errnoAsErrorCode());
    return Error::success();
  }
  if (!lock || has(id))
    return lock.takeError();
  if (Error error = fs::exists(target) ? setAside(target) : Error::success())
    return error;
  return moveFile(draft, target);
}

Store::Files Store::filesOf(const Finding &finding, const Case &original) {
  return {{kRecord.str(), llvm::formatv("{0:2}\n", toJSON(finding))},
          {fileName(Original, original), original.encode()},
          {kStack.str(), finding.fault.log}};
}

Error Store::add(const Finding &finding, const Case &original) const {
  return addFiles(finding.id, filesOf(finding, original));
}

Error Store::replace(const Finding &finding, const Case &original) const {
  Files files = filesOf(finding, original);
  for (const std::string &file : listFolder(joinPath(folder, finding.id)))
    if (StringRef stem = llvm::sys::path::stem(file);
        stem == kStems[Original] || stem.starts_with("earlier")) {
      auto &[name, contents] = files.emplace_back();
      if (Error error = readFile(file).moveInto(contents))
        return error;
      name =
          ("earlier-" + shortHash(contents) + llvm::sys::path::extension(file))
              .str();
    }
  return addFiles(finding.id, files, /*replaces=*/true);
}

Error Store::merge(const Store &other, StringRef id) const {
  std::optional<Finding> theirs = other.load(id);
  if (!theirs)
    return Error::success();
  if (has(id))
    return update(id, [&](Finding &ours) {
      // The larger count, so that merging twice changes nothing.
      ours.hits = std::max(ours.hits, theirs->hits);
      if (ours.mark.status == Status::New)
        ours.mark.status = theirs->mark.status;
      if (ours.mark.url.empty())
        ours.mark.url = theirs->mark.url;
    });
  Files files;
  for (const std::string &file : listFolder(joinPath(other.folder, id)))
    if (Expected<std::string> contents = readFile(file))
      files.emplace_back(filename(file), std::move(*contents));
    else
      reportDamage(contents.takeError(), "it is not merged; copy it by hand");
  return addFiles(id, files);
}

Error Store::update(StringRef id, function_ref<void(Finding &)> change) const {
  Expected<FileLock> lock = lockStore(folder);
  std::optional<Finding> finding = lock ? load(id) : std::nullopt;
  if (!finding)
    return lock.takeError();
  json::Value before = *finding;
  change(*finding);
  json::Value after = *finding;
  return after == before ? Error::success()
                         : writeJSON(path(id, kRecord), after);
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
  // An earlier attempt may have ended in another format.
  for (Format format : allFormats())
    if (format != reduced.format)
      std::ignore =
          fs::remove(path(id, kStems[Reduced] + infoOf(format).extension));
  return writeFile(path(id, fileName(Reduced, reduced)), reduced.encode());
}

Error Store::saveStack(StringRef id, StringRef stack) const {
  return writeFile(path(id, kStack), stack);
}

} // namespace mlirfuzz
