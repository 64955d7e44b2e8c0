#include "mlirfuzz/Campaign/QueueTriage.h"

#include "mlirfuzz/Campaign/Workers.h"
#include "mlirfuzz/Engine/QueueName.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Path.h"

#include <deque>
#include <set>
#include <thread>

namespace fs = llvm::sys::fs;

namespace mlirfuzz {

/// Long enough for a hang to show which loop it is in.
static constexpr double kQuickSeconds = 0.3;
/// So many faults that are not hangs take hardly any time.
static constexpr size_t kFew = 30;

namespace {
struct QueuedFile {
  std::string path;
  QueueName name;
};

/// A file that has left the queue.
struct Taken {
  std::string keyName;
  /// Of its finding; empty if it does not replay.
  std::string id;

  void fields(this auto &self, auto visit) {
    visit("key", self.keyName);
    visit("id", self.id);
  }
};

using Condition = function_ref<bool()>;

class QueueTriage {
public:
  QueueTriage(const Folder &folder, const TriageOptions &options, double start)
      : folder(folder), options(options), triager(folder, options),
        start(start) {}

  /// Takes files while `goOn` holds. Returns whether any left the queue.
  Expected<bool> takeQueue(bool slow, Condition goOn);
  /// The same on all jobs, if there are enough files for that to pay.
  Error takeBacklog(bool slow, Condition goOn);
  /// Finishes one finding; returns whether one was waiting.
  Expected<bool> finishOne();
  Error countHits();

private:
  Expected<std::vector<Taken>> take(Triager &with, ArrayRef<QueuedFile> files,
                                    Condition goOn);
  /// None if the file has to stay for another try.
  Expected<std::optional<std::string>> identify(Triager &with,
                                                const QueuedFile &file);
  void note(ArrayRef<Taken> taken);

  const Folder &folder;
  const TriageOptions &options;
  Triager triager;
  double start;
  /// What fresh replays have shown so far.
  std::set<uint64_t> seenPlaces;
  llvm::StringSet<> seenIds, finishedIds;
  std::deque<std::string> unfinished;

  struct Key {
    /// The first finding that has had it, which gets the workers' hits.
    std::string id;
    int64_t countedHits = 0;
  };
  llvm::StringMap<Key> keys;
  /// For the findings that are not the first of a key.
  llvm::StringMap<int64_t> otherHits;
};
} // namespace

/// The first input of each key comes before the later ones of any.
static std::vector<QueuedFile> queued(const Folder &folder, bool slow) {
  std::vector<QueuedFile> files;
  for (std::string &path : listFolder(folder.queue())) {
    auto name = QueueName::parse(llvm::sys::path::filename(path));
    if (!name)
      reportDamage(createStringError(path + " is not a file of the queue"),
                   "give it to `mlirfuzz triage`, or delete it");
    else if (name->isSlow == slow)
      files.push_back({std::move(path), std::move(*name)});
  }
  llvm::stable_sort(files,
                    [](auto &a, auto &b) { return a.name.hits < b.name.hits; });
  return files;
}

Expected<std::optional<std::string>>
QueueTriage::identify(Triager &with, const QueuedFile &file) {
  Expected<std::string> packed = readFile(file.path);
  Expected<Case> testCase = packed ? Case::unpack(*packed) : packed.takeError();
  if (!testCase) {
    reportDamage(llvm::createFileError(file.path, testCase.takeError()),
                 "it is moved to damaged/, and can be deleted");
    if (Error error = folder.store().setAside(file.path))
      return error;
    return std::nullopt;
  }
  // To confirm a hang takes seconds, and one that is old is not wanted.
  if (options.baseline && file.name.isSlow &&
      with.getComparer().tryQuickly(*testCase, {}).kind ==
          infoOf(Kind::Hang).name)
    return "";

  // A key does not prove that two inputs have one fault, so each is run. But a
  // quick run is enough to see a finding again.
  if (!seenPlaces.insert(file.name.key.place).second || file.name.isSlow)
    if (Replay quick = with.getReplayer().tryQuickly(*testCase, kQuickSeconds);
        quick.fault && seenIds.contains(quick.fault->id()) &&
        !with.mayTellMore(*testCase, *quick.fault))
      return quick.fault->id();

  fs::file_status status;
  std::ignore = fs::status(file.path, status);
  std::chrono::duration<double> age =
      std::chrono::system_clock::now() - status.getLastModificationTime();
  Expected<Admission> admission =
      with.admit(*testCase, {"campaign", file.name.target,
                             std::max(0.0, now() - start - age.count())});
  if (!admission)
    return admission.takeError();
  if (admission->wasKilled)
    return std::nullopt;
  seenIds.insert(admission->id);
  return admission->id;
}

Expected<std::vector<Taken>>
QueueTriage::take(Triager &with, ArrayRef<QueuedFile> files, Condition goOn) {
  std::vector<Taken> taken;
  for (const QueuedFile &file : files) {
    if (!goOn())
      break;
    Expected<std::optional<std::string>> id = identify(with, file);
    if (!id)
      return id.takeError();
    if (!*id)
      continue;
    if (std::error_code code = fs::remove(file.path))
      return llvm::createFileError(file.path, code);
    taken.push_back({file.name.keyName(), **id});
  }
  return taken;
}

void QueueTriage::note(ArrayRef<Taken> taken) {
  for (const auto &[keyName, id] : taken) {
    if (id.empty())
      continue;
    if (keys.try_emplace(keyName, Key{id}).first->second.id != id)
      ++otherHits[id];
    if (finishedIds.insert(id).second)
      unfinished.push_back(id);
  }
}

Expected<bool> QueueTriage::takeQueue(bool slow, Condition goOn) {
  std::vector<QueuedFile> files = queued(folder, slow);
  // Places that are new most likely hold findings that are.
  std::set<uint64_t> places = seenPlaces;
  std::vector<QueuedFile> first, later;
  for (QueuedFile &file : files)
    (places.insert(file.name.key.place).second ? first : later)
        .push_back(std::move(file));
  constexpr size_t betweenLooks = 200;
  llvm::append_range(first, ArrayRef(later).take_front(betweenLooks));
  Expected<std::vector<Taken>> taken = take(triager, first, goOn);
  if (!taken)
    return taken.takeError();
  note(*taken);
  return !taken->empty();
}

Error QueueTriage::takeBacklog(bool slow, Condition goOn) {
  std::vector<QueuedFile> files = queued(folder, slow);
  // Fewer take less time than further processes need to read symbols.
  if (options.jobs > 1 && files.size() >= (slow ? 3 : 100)) {
    llvm::MapVector<uint64_t, std::vector<QueuedFile>> byPlace;
    for (QueuedFile &file : files)
      byPlace[file.name.key.place].push_back(std::move(file));
    auto results = mapWithTriagers<std::vector<Taken>>(
        folder, options, byPlace.size(),
        slow ? "Replaying suspected hangs" : "Replaying the queue",
        [&](Triager &other, size_t index) {
          return take(other, byPlace.begin()[index].second, goOn);
        });
    if (!results)
      return results.takeError();
    for (const std::vector<Taken> &taken : *results)
      note(taken);
  }
  while (true)
    if (Expected<bool> tookAny = takeQueue(slow, goOn); !tookAny || !*tookAny)
      return tookAny.takeError();
}

Expected<bool> QueueTriage::finishOne() {
  if (unfinished.empty())
    return false;
  if (Error error = triager.finish(unfinished.front()))
    return error;
  unfinished.pop_front();
  return true;
}

Error QueueTriage::countHits() {
  llvm::StringMap<int64_t> byKey, byId = std::exchange(otherHits, {});
  for (const auto &[name, statistics] : readWorkerStatistics(folder))
    for (const auto &[key, hits] : statistics.hits)
      byKey[key] += hits;
  for (auto &[name, key] : keys)
    if (int64_t hits = std::max<int64_t>(byKey[name], 1);
        hits > key.countedHits)
      byId[key.id] += hits - std::exchange(key.countedHits, hits);
  return folder.store().addHits(byId);
}

size_t countQueued(const Folder &folder, bool slow) {
  return queued(folder, slow).size();
}

double secondsQueued(const Folder &folder) {
  double seconds = 0;
  for (const std::string &path : listFolder(folder.queue()))
    if (auto name = QueueName::parse(llvm::sys::path::filename(path)))
      seconds += name->isSlow ? hangSeconds({}) : 0.1;
  return seconds;
}

Error triageQueue(const Folder &folder, const TriageOptions &options,
                  const std::atomic<Phase> &phase, double start,
                  LastSeconds last) {
  QueueTriage triage(folder, options, start);
  auto isFuzzing = [&] { return phase == Phase::Fuzzing; };
  double nextCount = 0, secondsForHangs = 0;
  while (isFuzzing()) {
    double before = now();
    Expected<bool> worked = triage.takeQueue(/*slow=*/false, isFuzzing);
    bool hadFaults =
        worked && *worked && countQueued(folder, /*slow=*/false) > kFew;
    if (worked && !*worked && options.reduce)
      worked = triage.finishOne();
    if (!worked)
      return worked.takeError();
    if (!*worked)
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    // A hang takes seconds to confirm. These get half of the time, but only a
    // tenth while other faults wait.
    secondsForHangs += (now() - before) / (hadFaults ? 9 : 1);
    double deadline = now() + secondsForHangs;
    auto hasTime = [&] { return isFuzzing() && now() < deadline; };
    if (Error error = triage.takeQueue(/*slow=*/true, hasTime).takeError())
      return error;
    secondsForHangs = std::min(0.0, deadline - now());
    if (now() > nextCount) {
      nextCount = now() + 30;
      if (Error error = triage.countHits())
        return error;
    }
  }
  // What stays in the queue is taken up by the next run on this folder.
  // A busy machine is no reason to leave a few.
  double deadline = countQueued(folder, /*slow=*/false) <= kFew
                        ? HUGE_VAL
                        : now() + last.forFaults;
  auto hasTime = [&] { return phase == Phase::Ending && now() < deadline; };
  if (Error error = triage.takeBacklog(/*slow=*/false, hasTime))
    return error;
  // Hangs get time only if the other faults have left some.
  if (hasTime()) {
    deadline = now() + last.forHangs;
    if (Error error = triage.takeBacklog(/*slow=*/true, hasTime))
      return error;
  }
  return triage.countHits();
}

} // namespace mlirfuzz
