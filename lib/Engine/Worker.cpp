#include "mlirfuzz/Engine/Worker.h"

#include "mlirfuzz/Engine/QueueName.h"
#include "mlirfuzz/Support/Files.h"

namespace mlirfuzz {

static constexpr int64_t kRareHits = 12;
/// The share of time for auditing inputs only because they are new.
static constexpr double kAuditShare = 0.02;

/// The campaign gives a core to another worker for a second at least, and an
/// input is stopped well before that. A longer time was a pause.
static double unlessPaused(double seconds) {
  return seconds < 0.9 ? seconds : 0;
}

Worker::Worker(Generator &generator, Runner &runner, const Settings &settings)
    : generator(generator), runner(runner), settings(settings),
      dense(kCounters), edges(exitOnError(EdgeMap::open(settings.edges))),
      slots(coverageCounters().size()), lastRun(now()) {
  if (!runner.aim)
    return;
  aimedEdges.resize(slots.size(), -1);
  for (auto [place, edge] : llvm::enumerate(runner.aim->edges))
    aimedEdges[edge.index] = static_cast<int32_t>(place);
  approachOf(runner.featuresOfSetUp());
}

Approach Worker::approachOf(ArrayRef<Feature> features) {
  Approach approach{.work = features.size()};
  for (Feature feature : runner.aim ? features : ArrayRef<Feature>())
    if (int32_t place = aimedEdges[edgeOf(feature)]; place >= 0) {
      const Aim::Edge &edge = runner.aim->edges[place];
      approach.edges.push_back(place);
      approach.closeness = std::max(approach.closeness, edge.closeness);
      for (int64_t line : edge.lines)
        if (changedLines.insert(line).second) {
          statistics.changedLines.push_back(line);
          // A worker may be killed at any moment.
          lastPublished = 0;
        }
    }
  return approach;
}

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

int64_t Worker::report(const RunResult &result, StringRef input,
                       bool ranChange) {
  bool isSlow = result.type == RunResult::Slow;
  ++(isSlow ? statistics.hangs : statistics.crashes);
  QueueName name{isSlow, runner.target.name.str(), result.key};
  // Of the inputs with one fault, some may be new ways to it and others old
  // ones.
  name.key.detail ^= ranChange;
  name.hits = ++statistics.hits[name.keyName()];
  // A hang takes seconds to confirm, and the key of an oracle's fault is exact.
  // So of these the 1st, 8th, 64th, ... must do.
  bool isDue =
      isWorthReplaying(name.hits) &&
      (result.type == RunResult::Crash || result.type == RunResult::WrongCode ||
       llvm::countr_zero<uint64_t>(name.hits) % 3 == 0);
  if (ranChange && !isSlow ? name.hits <= 8 || name.hits % 16 == 0 : isDue)
    if (auto testCase = llvm::expectedToOptional(runner.target.decode(input)))
      exitOnError(writeFile(joinPath(settings.queue, name.str()),
                            testCase->pack(), Durability::Unsynced));
  return ++hitsOfPlace[result.key.place];
}

static double worthOf(RunResult::Type fault, const Target &target) {
  // Other targets find crashes faster.
  if (target.checksResults)
    return fault == RunResult::WrongCode ? 1 : 0;
  // Maintainers care less for faults that do not crash, which are plentiful.
  return fault == RunResult::Crash           ? 1
         : fault == RunResult::BrokenPromise ? 0.05
                                             : 0;
}

Worker::Result Worker::run(StringRef input) {
  // Engines start with an empty input, which tests nothing.
  if (input.trim().empty())
    return {Stage::Done};
  double started = now();
  size_t tokensBefore = usedTokens;
  RunResult result = runner.run(input);
  bool isNewCoverage = !result.hasFault() && countEdges(result.features);
  Approach approach = approachOf(result.features);
  bool ranChange = approach.closeness >= closeness::kChangedLine;
  int64_t hits = result.hasFault() ? report(result, input, ranChange) : 0;
  bool isNewFault = hits == 1;
  bool isValid = result.stage >= Stage::Pass || result.hasFault();

  // The time since the last run includes the mutation.
  double seconds = unlessPaused(now() - lastRun);
  Feedback feedback{seconds,
                    isValid,
                    isNewCoverage,
                    isNewFault ? worthOf(result.type, runner.target) : 0,
                    result.wasCompared,
                    hits > 1};
  if (runner.aim) {
    approach.traits = std::move(result.traits);
    approach.hasFault = result.hasFault();

    statistics.closeness = std::max(statistics.closeness, approach.closeness);
    feedback.isNewCoverage = generator.steer(input, approach);
    // Most of these are old bugs too.
    feedback.newFault *= ranChange ? 0.1 : 0;
  }
  generator.learn(input, result, feedback);
  ++statistics.inputs;
  statistics.valid += isValid;
  statistics.compared += result.wasCompared;
  statistics.ops += result.ops;
  statistics.seconds += seconds;
  statistics.mutationSeconds += std::min(seconds, started - lastRun);
  if (result.hasFault() && !isNewFault)
    statistics.secondsOnKnownFaults += seconds;

  if (result.wantsAudit ||
      (isNewCoverage && !runner.target.checksResults &&
       statistics.auditSeconds < kAuditShare * statistics.seconds)) {
    double start = now();
    if (RunResult audit = runner.audit(input);
        audit.hasFault() && audit.type != RunResult::Slow)
      report(audit, input, ranChange);
    statistics.auditSeconds += unlessPaused(now() - start);
  }
  if ((lastRun = now()) > lastPublished + 1)
    publish();
  return {result.hasFault() ? std::nullopt : std::optional(result.stage),
          usedTokens > tokensBefore,
          hits && hits <= kRareHits && result.type != RunResult::Slow};
}

void Worker::publish() {
  statistics.strategies = generator.getScores().yields(Scoreboard::Strategy);
  statistics.passes = generator.getScores().yields(Scoreboard::Pass);
  statistics.dialects = generator.getScores().yields(Scoreboard::Dialect);
  exitOnError(writeJSON(settings.statistics, statistics, Durability::Unsynced));
  lastPublished = now();
}

} // namespace mlirfuzz
