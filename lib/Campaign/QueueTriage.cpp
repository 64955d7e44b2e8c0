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
/// Fewer faults take less time than further processes need to read symbols.
static constexpr size_t kLeastBacklog = 100;

namespace {
class QueueTriage {
public:
  QueueTriage(const Folder &folder, const TriageOptions &options, double start)
      : folder(folder), triager(folder, options), start(start) {}

  /// Takes the files whose names start with `prefix`, at most `limit`, while
  /// `goOn` holds. Returns whether there were any.
  Expected<bool> takeQueue(StringRef prefix, size_t limit,
                           function_ref<bool()> goOn);
  /// Replays one file of each new key on all jobs. The files stay in the queue.
  Error admitBacklog(const TriageOptions &options, function_ref<bool()> goOn);
  /// Finishes one finding; returns whether one was waiting.
  Expected<bool> finishOne();
  Error countHits();

private:
  /// Returns the id of the file's finding; empty if it does not replay.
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

/// A file's name is KIND.TARGET.KEY.PID.HITS.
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
  return verdict->id;
}

Error QueueTriage::take(const std::string &file) {
  Key &key = keys[keyOf(file)];
  if (key.id.empty() && key.attempts++ < kMaxAttempts) {
    if (Error error = admit(triager, file).moveInto(key.id))
      return error;
    if (!key.id.empty() && seenIds.insert(key.id).second)
      unfinished.push_back(key.id);
  }
  return llvm::errorCodeToError(fs::remove(file));
}

Error QueueTriage::admitBacklog(const TriageOptions &options,
                                function_ref<bool()> goOn) {
  std::vector<std::string> files;
  for (const std::string &file : listFolder(folder.queue()))
    if (llvm::sys::path::filename(file).starts_with("fault.") &&
        keys.try_emplace(keyOf(file)).second)
      files.push_back(file);
  if (options.jobs == 1 || files.size() < kLeastBacklog)
    return Error::success();
  auto ids = mapWithTriagers(
      folder, options, files.size(),
      [&](Triager &other, size_t index) -> Expected<std::string> {
        return goOn() ? admit(other, files[index]) : std::string();
      });
  if (!ids)
    return ids.takeError();
  for (auto [file, id] : llvm::zip(files, *ids))
    keys[keyOf(file)].id = id;
  return Error::success();
}

Expected<bool> QueueTriage::takeQueue(StringRef prefix, size_t limit,
                                      function_ref<bool()> goOn) {
  size_t taken = 0;
  for (const std::string &file : listFolder(folder.queue()))
    if (taken < limit && llvm::sys::path::filename(file).starts_with(prefix) &&
        goOn()) {
      ++taken;
      if (Error error = take(file))
        return error;
    }
  return taken > 0;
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

Error triageQueue(const Folder &folder, const TriageOptions &options,
                  const std::atomic<Phase> &phase, double start) {
  QueueTriage triage(folder, options, start);
  auto isFuzzing = [&] { return phase == Phase::Fuzzing; };
  double nextCount = 0, nextSlow = 0;
  while (isFuzzing()) {
    Expected<bool> worked = triage.takeQueue("fault.", SIZE_MAX, isFuzzing);
    if (worked && !*worked && options.reduce)
      worked = triage.finishOne();
    // A hang takes seconds to confirm, so these get the time that is left, and
    // at most half of that.
    if (worked && !*worked && now() > nextSlow) {
      double before = now();
      worked = triage.takeQueue("slow.", 1, isFuzzing);
      nextSlow = 2 * now() - before;
    }
    if (!worked)
      return worked.takeError();
    if (!*worked)
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    if (now() > nextCount) {
      nextCount = now() + 30;
      if (Error error = triage.countHits())
        return error;
    }
  }
  // What stays in the queue is taken up by the next run on this folder.
  auto isEnding = [&] { return phase == Phase::Ending; };
  if (Error error = triage.admitBacklog(options, isEnding))
    return error;
  if (Error error = triage.takeQueue("fault.", SIZE_MAX, isEnding).takeError())
    return error;
  double deadline = now() + 3;
  if (Error error =
          triage
              .takeQueue("slow.", SIZE_MAX,
                         [&] { return isEnding() && now() < deadline; })
              .takeError())
    return error;
  return triage.countHits();
}

} // namespace mlirfuzz
