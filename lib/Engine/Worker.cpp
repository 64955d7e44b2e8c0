#include "mlirfuzz/Engine/Worker.h"

#include "mlirfuzz/Support/Files.h"

#include <unistd.h>

namespace mlirfuzz {

/// libFuzzer folds features at 2^21, and gives each counter eight.
static constexpr size_t kDenseCounters = 1 << 18;
/// The share of time for auditing inputs only because they are new.
static constexpr double kAuditShare = 0.02;

static llvm::ExitOnError exitOnError("error: ", 2);

Worker::Worker(Fuzzer &fuzzer, const Settings &settings)
    : fuzzer(fuzzer), settings(settings), dense(kDenseCounters),
      slots(coverageCounters().size()), seen(slots.size() * 8), lastRun(now()) {}

bool Worker::countFeatures(ArrayRef<Feature> features) {
  bool isNew = false;
  for (Feature feature : features) {
    // libFuzzer spends time on each feature, and learns only from rare ones.
    if (seen[feature] == UINT8_MAX)
      continue;
    isNew |= seen[feature]++ == 0;
    uint32_t &slot = slots[feature >> 3];
    if (!slot)
      slot = ++statistics.edges;
    if (settings.feedback)
      dense[(slot - 1) % kDenseCounters] = 1 << (feature & 7);
  }
  return isNew;
}

bool Worker::report(const Fuzzer::Result &result, StringRef input) {
  ++(result.isHang ? statistics.hangs : statistics.crashes);
  std::string key = fuzzer.getTarget().name.str() + "." +
                    llvm::utohexstr(result.faultKey, /*LowerCase=*/true, 16);
  int64_t hits = ++statistics.hits[key];
  // The first input may not replay, so others follow, ever more rarely.
  if (llvm::isPowerOf2_64(hits))
    if (auto testCase = llvm::expectedToOptional(fuzzer.getTarget().decode(input)))
      exitOnError(writeFile(
          joinPath(settings.queue, Twine(result.isHang ? "slow." : "fault.") + key + "." +
                                       Twine(getpid()) + "." + Twine(hits)),
          testCase->pack()));
  return hits == 1;
}

std::optional<Stage> Worker::run(StringRef input) {
  Fuzzer::Result result = fuzzer.run(input);
  bool isNewCoverage = !result.faultKey && countFeatures(result.features);
  bool isNewFault = result.faultKey && report(result, input);
  bool isValid = result.stage >= Stage::Pass || result.faultKey;

  // The time since the last run includes the mutation. A longer time than any
  // input may take means that the campaign had paused this worker.
  double seconds = now() - lastRun;
  seconds = seconds > 1.5 ? 0 : seconds;
  fuzzer.getScores().settle(seconds, isNewCoverage, isNewFault && !result.isHang, isValid);
  ++statistics.inputs;
  statistics.valid += isValid;
  statistics.seconds += seconds;
  if (result.faultKey && !isNewFault)
    statistics.secondsOnKnownFaults += seconds;

  if (result.wantsAudit ||
      (isNewCoverage && auditSeconds < kAuditShare * statistics.seconds)) {
    double start = now();
    if (Fuzzer::Result audit = fuzzer.audit(input); audit.faultKey && !audit.isHang)
      report(audit, input);
    auditSeconds += std::min(now() - start, 1.0);
  }
  if ((lastRun = now()) > lastPublished + 1)
    publish();
  return result.faultKey ? std::nullopt : std::optional(result.stage);
}

void Worker::publish() {
  auto copy = [&](Scoreboard::Group group, std::map<std::string, Yield> &yields) {
    fuzzer.getScores().forEach(group, [&](StringRef name, const Scoreboard::Row &row) {
      if (row.tried)
        yields[name.str()] = {int64_t(row.tried), int64_t(row.valid),
                              int64_t(row.coverage), int64_t(row.crashes)};
    });
  };
  copy(Scoreboard::Strategy, statistics.strategies);
  copy(Scoreboard::Pass, statistics.passes);
  copy(Scoreboard::Dialect, statistics.dialects);
  exitOnError(writeJSON(settings.statistics, statistics));
  lastPublished = now();
}

} // namespace mlirfuzz
