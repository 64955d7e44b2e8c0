#include "mlirfuzz/Engine/Worker.h"

#include "mlirfuzz/Support/Files.h"

#include <atomic>
#include <csignal>
#include <unistd.h>

namespace mlirfuzz {

/// Once these are used up the corpus stops growing, at about 100,000 inputs.
static constexpr size_t kDenseCounters = 1 << 18;
static constexpr size_t kCountersOfInput = 3;
/// The share of time for auditing inputs only because they are new.
static constexpr double kAuditShare = 0.02;

/// Whether the campaign has given the core to another worker since the last
/// run.
static std::atomic<bool> wasPaused;

static llvm::ExitOnError exitOnError("error: ", 2);

Worker::Worker(Fuzzer &fuzzer, const Settings &settings)
    : fuzzer(fuzzer), settings(settings), dense(kDenseCounters),
      slots(coverageCounters().size() * 8), lastRun(now()) {
  signal(SIGCONT, [](int) { wasPaused = true; });
}

bool Worker::countFeatures(ArrayRef<Feature> features) {
  SmallVector<Feature, 64> fresh;
  for (Feature feature : features) {
    Slot &slot = slots[feature];
    if (!slot.isSeen) {
      fresh.push_back(feature);
      statistics.edges +=
          llvm::none_of(ArrayRef(slots).slice(feature & ~7U, 8),
                        [](Slot other) { return other.isSeen; });
      slot.isSeen = true;
    } else if (slot.hitsLeft) {
      --slot.hitsLeft;
      dense[slot.counter] = 1;
    }
  }
  size_t count =
      settings.feedback ? std::min(fresh.size(), kCountersOfInput) : 0;
  for (size_t index = 0; index < count; ++index) {
    // The features are in the order of the code, so these are far apart.
    Slot &slot = slots[fresh[index * fresh.size() / count]];
    slot.counter = usedCounters++ % kDenseCounters;
    slot.hitsLeft = UINT8_MAX;
    dense[slot.counter] = 1;
  }
  return !fresh.empty();
}

bool Worker::report(const Fuzzer::Result &result, StringRef input) {
  ++(result.isHang ? statistics.hangs : statistics.crashes);
  std::string key = fuzzer.getTarget().name.str() + "." +
                    llvm::utohexstr(result.faultKey, /*LowerCase=*/true, 16);
  int64_t hits = ++statistics.hits[key];
  // The first input may not replay, so others follow, ever more rarely.
  if (llvm::isPowerOf2_64(hits))
    if (auto testCase =
            llvm::expectedToOptional(fuzzer.getTarget().decode(input)))
      exitOnError(
          writeFile(joinPath(settings.queue,
                             Twine(result.isHang ? "slow." : "fault.") + key +
                                 "." + Twine(getpid()) + "." + Twine(hits)),
                    testCase->pack()));
  return mainKeys.insert(result.faultKey >> kDetailBits).second;
}

std::optional<Stage> Worker::run(StringRef input) {
  double started = now();
  Fuzzer::Result result = fuzzer.run(input);
  bool isNewCoverage = !result.faultKey && countFeatures(result.features);
  bool isNewFault = result.faultKey && report(result, input);
  bool isValid = result.stage >= Stage::Pass || result.faultKey;

  // The time since the last run includes the mutation.
  double seconds = wasPaused.exchange(false) ? 0 : now() - lastRun;
  // Maintainers care less for faults that do not crash, which are plentiful.
  double worth = result.isHang ? 0 : result.stage == Stage::Setup ? 1 : 0.2;
  fuzzer.getScores().settle(seconds, isNewCoverage, isNewFault ? worth : 0,
                            isValid);
  ++statistics.inputs;
  statistics.valid += isValid;
  statistics.seconds += seconds;
  statistics.mutationSeconds += std::min(seconds, started - lastRun);
  if (result.faultKey && !isNewFault)
    statistics.secondsOnKnownFaults += seconds;

  if (result.wantsAudit ||
      (isNewCoverage &&
       statistics.auditSeconds < kAuditShare * statistics.seconds)) {
    double start = now();
    if (Fuzzer::Result audit = fuzzer.audit(input);
        audit.faultKey && !audit.isHang)
      report(audit, input);
    statistics.auditSeconds += wasPaused ? 0 : now() - start;
  }
  if ((lastRun = now()) > lastPublished + 1)
    publish();
  return result.faultKey ? std::nullopt : std::optional(result.stage);
}

void Worker::publish() {
  statistics.strategies = fuzzer.getScores().yields(Scoreboard::Strategy);
  statistics.passes = fuzzer.getScores().yields(Scoreboard::Pass);
  statistics.dialects = fuzzer.getScores().yields(Scoreboard::Dialect);
  exitOnError(writeJSON(settings.statistics, statistics));
  lastPublished = now();
}

} // namespace mlirfuzz
