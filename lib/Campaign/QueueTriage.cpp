#include "mlirfuzz/Campaign/QueueTriage.h"

#include "mlirfuzz/Campaign/Workers.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <deque>
#include <thread>

namespace fs = llvm::sys::fs;

namespace mlirfuzz {

/// A key whose inputs do not replay is given up after this many.
static constexpr int kMaxAttempts = 4;

namespace {
/// A kind of file in the queue. A file's name is KIND.TARGET.KEY.PID.HITS.
struct Kind {
  llvm::StringLiteral prefix;
  /// Fewer take less time than further processes need to read symbols.
  size_t leastBacklog;
};
constexpr Kind kFault{"fault.", 100}, kSlow{"slow.", 3};

class QueueTriage {
public:
  QueueTriage(const Folder &folder, const TriageOptions &options, double start)
      : folder(folder), triager(folder, options), start(start) {}

  /// Takes files while `goOn` holds. Returns whether there were any.
  Expected<bool> takeQueue(Kind kind, function_ref<bool()> goOn);
  /// Takes files while `goOn` holds, the first of each new key on all jobs.
  Error takeBacklog(Kind kind, const TriageOptions &options,
                    function_ref<bool()> goOn);
  /// Finishes one finding; returns whether one was waiting.
  Expected<bool> finishOne();
  Error countHits();

private:
  /// Moves the file from the queue to the store. Returns the id of its finding;
  /// empty if it does not replay.
  Expected<std::string> admit(Triager &with, StringRef file) const;
  Error take(const std::string &file);

  struct Key {
    std::string id;
    int attempts = 0;
    int64_t countedHits = 0;
  };

  const Folder &folder;
  Triager triager;
  double start;
  llvm::StringMap<Key> keys;
  llvm::StringSet<> seenIds;
  std::deque<std::string> unfinished;
};
} // namespace

static std::vector<std::string> queued(const Folder &folder, Kind kind) {
  std::vector<std::string> files = listFolder(folder.queue());
  llvm::erase_if(files, [&](StringRef file) {
    return !llvm::sys::path::filename(file).starts_with(kind.prefix);
  });
  return files;
}

static StringRef keyOf(StringRef file) {
  StringRef name = llvm::sys::path::filename(file).split('.').second;
  return name.rsplit('.').first.rsplit('.').first;
}

Expected<std::string> QueueTriage::admit(Triager &with, StringRef file) const {
  Expected<std::string> packed = readFile(file);
  if (!packed)
    return packed.takeError();
  fs::file_status status;
  std::ignore = fs::status(file, status);
  std::chrono::duration<double> age =
      std::chrono::system_clock::now() - status.getLastModificationTime();
  Expected<Triager::Verdict> verdict = with.admit(
      Case::unpack(*packed), {"campaign", keyOf(file).split('.').first.str(),
                              std::max(0.0, now() - start - age.count())});
  if (!verdict)
    return verdict.takeError();
  if (std::error_code error = fs::remove(file))
    return llvm::errorCodeToError(error);
  return verdict->id;
}

Error QueueTriage::take(const std::string &file) {
  Key &key = keys[keyOf(file)];
  if (!key.id.empty() || key.attempts++ >= kMaxAttempts)
    return llvm::errorCodeToError(fs::remove(file));
  if (Error error = admit(triager, file).moveInto(key.id))
    return error;
  if (!key.id.empty() && seenIds.insert(key.id).second)
    unfinished.push_back(key.id);
  return Error::success();
}

Error QueueTriage::takeBacklog(Kind kind, const TriageOptions &options,
                               function_ref<bool()> goOn) {
  std::vector<std::string> files = queued(folder, kind);
  llvm::erase_if(files, [&](StringRef file) {
    return !keys.try_emplace(keyOf(file)).second;
  });
  if (options.jobs > 1 && files.size() >= kind.leastBacklog) {
    auto ids = mapWithTriagers(
        folder, options, files.size(),
        [&](Triager &other, size_t index) -> Expected<std::string> {
          return goOn() ? admit(other, files[index]) : std::string();
        });
    if (!ids)
      return ids.takeError();
    for (auto [file, id] : llvm::zip(files, *ids))
      keys[keyOf(file)].id = id;
  }
  return takeQueue(kind, goOn).takeError();
}

Expected<bool> QueueTriage::takeQueue(Kind kind, function_ref<bool()> goOn) {
  bool tookAny = false;
  for (const std::string &file : queued(folder, kind))
    if (goOn()) {
      tookAny = true;
      if (Error error = take(file))
        return error;
    }
  return tookAny;
}

Expected<bool> QueueTriage::finishOne() {
  if (unfinished.empty())
    return false;
  Expected<Finding> finding = folder.store().load(unfinished.front());
  unfinished.pop_front();
  if (!finding)
    return finding.takeError();
  if (Error error = finding->wantsFinishing() ? triager.finish(finding->id)
                                              : Error::success())
    return error;
  return true;
}

Error QueueTriage::countHits() {
  llvm::StringMap<int64_t> byKey, byId;
  for (const auto &[name, statistics] : readWorkerStatistics(folder))
    for (const auto &[key, hits] : statistics.hits)
      byKey[key] += hits;
  for (auto &[name, key] : keys)
    if (int64_t hits = std::max<int64_t>(byKey[name], 1);
        !key.id.empty() && hits > key.countedHits)
      byId[key.id] += hits - std::exchange(key.countedHits, hits);
  return folder.store().addHits(byId);
}

size_t countSuspectedHangs(const Folder &folder) {
  llvm::StringSet<> keys;
  for (const std::string &file : queued(folder, kSlow))
    keys.insert(keyOf(file));
  return keys.size();
}

Error triageQueue(const Folder &folder, const TriageOptions &options,
                  const std::atomic<Phase> &phase, double start,
                  double lastSeconds) {
  QueueTriage triage(folder, options, start);
  auto isFuzzing = [&] { return phase == Phase::Fuzzing; };
  double nextCount = 0, secondsForHangs = 0;
  while (isFuzzing()) {
    double before = now();
    Expected<bool> worked = triage.takeQueue(kFault, isFuzzing);
    if (worked && !*worked && options.reduce)
      worked = triage.finishOne();
    if (!worked)
      return worked.takeError();
    if (!*worked)
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    // A hang takes seconds to confirm. These get a tenth of the time while
    // other work waits, and otherwise half.
    secondsForHangs += (now() - before) / (*worked ? 9 : 1);
    double deadline = now() + secondsForHangs;
    auto hasTime = [&] { return isFuzzing() && now() < deadline; };
    if (Error error = triage.takeQueue(kSlow, hasTime).takeError())
      return error;
    secondsForHangs = std::min(0.0, deadline - now());
    if (now() > nextCount) {
      nextCount = now() + 30;
      if (Error error = triage.countHits())
        return error;
    }
  }
  // What stays in the queue is taken up by the next run on this folder.
  auto isEnding = [&] { return phase == Phase::Ending; };
  if (Error error = triage.takeBacklog(kFault, options, isEnding))
    return error;
  double deadline = now() + lastSeconds;
  if (Error error = triage.takeBacklog(
          kSlow, options, [&] { return isEnding() && now() < deadline; }))
    return error;
  return triage.countHits();
}

} // namespace mlirfuzz
