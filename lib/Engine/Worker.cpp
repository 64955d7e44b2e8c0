#include "mlirfuzz/Engine/Worker.h"

#include "mlirfuzz/Support/Files.h"

#include <unistd.h>

namespace mlirfuzz {

static constexpr int64_t kRareHits = 12;
/// The share of time for auditing inputs only because they are new.
static constexpr double kAuditShare = 0.02;

/// The campaign gives a core to another worker for a second at least, and an
/// input is stopped well before that. A longer time was a pause.
static double unlessPaused(double seconds) {
  return seconds < 0.9 ? seconds : 0;
}

Worker::Worker(Fuzzer &fuzzer, const Settings &settings)
    : fuzzer(fuzzer), settings(settings), dense(kCounters),
      edges(exitOnError(EdgeMap::open(settings.edges))),
      slots(coverageCounters().size()), lastRun(now()) {}

void Worker::signal(size_t token) {
  // libFuzzer and AFL++ have the same ranges.
  static constexpr uint8_t counts[] = {1, 2, 3, 4, 8, 16, 32, 128};
  dense[token % kCounters] = counts[token / kCounters];
}

bool Worker::countEdges(ArrayRef<Feature> features) {
  SmallVector<size_t, 64> fresh;
  for (Feature feature : features) {
    size_t edge = edgeOf(feature);
    Slot &slot = slots[edge];
    if (!slot.isSeen) {
      fresh.push_back(edge);
      slot.isSeen = true;
      edges.mark(edge);
    } else if (slot.hitsLeft) {
      --slot.hitsLeft;
      signal(slot.token);
    }
  }
  statistics.edges += static_cast<int64_t>(fresh.size());
  if (fresh.empty() || !settings.feedback)
    return false;
  if (usedTokens < kCounters * 8) {
    Slot &slot = slots[fresh[fresh.size() / 2]];
    slot.token = usedTokens++;
    slot.hitsLeft = UINT8_MAX;
    signal(slot.token);
  }
  return true;
}

int64_t Worker::report(const Fuzzer::Result &result, StringRef input) {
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
  return ++hitsOfMainKey[result.faultKey >> kDetailBits];
}

Worker::Result Worker::run(StringRef input) {
  double started = now();
  size_t tokensBefore = usedTokens;
  Fuzzer::Result result = fuzzer.run(input);
  bool isNewCoverage = !result.faultKey && countEdges(result.features);
  int64_t hits = result.faultKey ? report(result, input) : 0;
  bool isNewFault = hits == 1;
  bool isValid = result.stage >= Stage::Pass || result.faultKey;

  // The time since the last run includes the mutation.
  double seconds = unlessPaused(now() - lastRun);
  // Maintainers care less for faults that do not crash, which are plentiful.
  double worth = result.isHang ? 0 : result.stage == Stage::Setup ? 1 : 0.2;
  fuzzer.getScores().settle(seconds, isNewCoverage, isNewFault ? worth : 0,
                            isValid);
  ++statistics.inputs;
  statistics.valid += isValid;
  statistics.ops += result.ops;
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
          usedTokens > tokensBefore,
          hits && hits <= kRareHits && !result.isHang};
}

void Worker::publish() {
  statistics.strategies = fuzzer.getScores().yields(Scoreboard::Strategy);
  statistics.passes = fuzzer.getScores().yields(Scoreboard::Pass);
  statistics.dialects = fuzzer.getScores().yields(Scoreboard::Dialect);
  exitOnError(writeJSON(settings.statistics, statistics));
  lastPublished = now();
}

} // namespace mlirfuzz
