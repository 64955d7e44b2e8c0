#include "mlirfuzz/Engine/Worker.h"

#include "mlirfuzz/Support/Files.h"

#include <unistd.h>

namespace mlirfuzz {

static constexpr size_t kTokensOfInput = 3;
/// The share of time for auditing inputs only because they are new.
static constexpr double kAuditShare = 0.02;

/// The campaign gives a core to another worker for a second at least, and an
/// input is stopped well before that. A longer time was a pause.
static double unlessPaused(double seconds) {
  return seconds < 0.9 ? seconds : 0;
}

Worker::Worker(Fuzzer &fuzzer, const Settings &settings, size_t counterCount)
    : fuzzer(fuzzer), settings(settings), dense(counterCount),
      edges(exitOnError(EdgeMap::open(settings.edges))),
      slots(coverageCounters().size() * 8), lastRun(now()) {}

void Worker::signal(size_t token) {
  // libFuzzer and AFL++ have the same ranges.
  static constexpr uint8_t counts[] = {1, 2, 3, 4, 8, 16, 32, 128};
  dense[token % dense.size()] = counts[token / dense.size()];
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
      edges.mark(feature >> 3);
    } else if (slot.hitsLeft) {
      --slot.hitsLeft;
      signal(slot.token);
    }
  }
  size_t count = settings.feedback ? std::min({fresh.size(), kTokensOfInput,
                                               dense.size() * 8 - usedTokens})
                                   : 0;
  for (size_t index = 0; index < count; ++index) {
    // The features are in the order of the code, so these are far apart.
    Slot &slot = slots[fresh[index * fresh.size() / count]];
    slot.token = usedTokens++;
    slot.hitsLeft = UINT8_MAX;
    signal(slot.token);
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

Worker::Result Worker::run(StringRef input) {
  double started = now();
  size_t tokensBefore = usedTokens;
  Fuzzer::Result result = fuzzer.run(input);
  bool isNewCoverage = !result.faultKey && countFeatures(result.features);
  bool isNewFault = result.faultKey && report(result, input);
  bool isValid = result.stage >= Stage::Pass || result.faultKey;

  // The time since the last run includes the mutation.
  double seconds = unlessPaused(now() - lastRun);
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
    statistics.auditSeconds += unlessPaused(now() - start);
  }
  if ((lastRun = now()) > lastPublished + 1)
    publish();
  return {result.faultKey ? std::nullopt : std::optional(result.stage),
          usedTokens > tokensBefore};
}

void Worker::publish() {
  statistics.strategies = fuzzer.getScores().yields(Scoreboard::Strategy);
  statistics.passes = fuzzer.getScores().yields(Scoreboard::Pass);
  statistics.dialects = fuzzer.getScores().yields(Scoreboard::Dialect);
  exitOnError(writeJSON(settings.statistics, statistics));
  lastPublished = now();
}

} // namespace mlirfuzz
