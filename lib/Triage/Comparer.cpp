#include "mlirfuzz/Triage/Comparer.h"

#include "llvm/Support/Base64.h"

namespace mlirfuzz {

ArrayRef<StringRef> namesOf(Comparison::State) {
  static constexpr StringRef names[] = {
      "not-compared",  "introduced", "new-way",        "unfixed",
      "old",           "unsteady",   "not-comparable", "fixed",
      "fails-neither", "not-checked"};
  return names;
}

Trial Comparer::runTool(const ExternalTool &tool, const Case &testCase,
                        const std::optional<Fault> &fault) const {
  if (Error error = tool.checkHasPasses(testCase.pipeline))
    return {.summary = "not run: " + toString(std::move(error))};
  ToolResult result =
      fault && fault->isWrongCode()
          ? tool.checkResults(testCase, replayer)
          : tool.run(testCase, fault ? fault->activity : Activity()).result;
  // Invalid output shows as an error of the verifier.
  constexpr size_t enough = 60;
  bool showsFault =
      fault && result.verdict == Verdict::Rejects &&
      !fault->failure.generalMessage.empty() &&
      generalizeMessage(result.detail)
          .starts_with(fault->failure.generalMessage.substr(0, enough));
  return {showsFault || result.verdict == Verdict::MakesWrongCode ||
              result.verdict == Verdict::Crashes ||
              result.verdict == Verdict::Hangs,
          result.verdict == Verdict::NotChecked, result.summary()};
}

static Trial ask(Coprocess &server, const Case &testCase,
                 TrialRequest request) {
  request.packed = llvm::encodeBase64(testCase.pack());
  Trial trial{.wasKilled = true};
  Expected<llvm::json::Value> answer = server.ask(request);
  if (llvm::json::Path::Root root; answer)
    fromJSON(*answer, trial, root);
  else
    trial.summary = toString(answer.takeError());
  return trial;
}

Trial Comparer::runBefore(const Case &testCase,
                          const std::optional<Fault> &fault,
                          TrialRequest request) {
  return baseline.tool ? runTool(*baseline.tool, testCase, fault)
                       : ask(server, testCase, std::move(request));
}

Trial Comparer::tryQuickly(const Case &testCase, const Fault &fault) {
  return runBefore(testCase, fault,
                   {.seconds = hangSeconds(testCase) / 16, .isQuick = true});
}

bool Comparer::failsOwnTool(const Case &testCase, const Fault &fault) const {
  return baseline.ownTool && runTool(*baseline.ownTool, testCase, fault).fails;
}

bool Comparer::isUnfixed(const Trial &before, const Fault &fault) const {
  // A fix may turn the crash into an assertion, but hardly into another
  // function.
  return baseline.fixedIds.contains(before.id) &&
         before.function == fault.blame.function;
}

/// Whether the fault depends on where things lie in memory.
static bool isChancy(StringRef kind) {
  return kind.empty() || kindNamed(kind) == Kind::Signal ||
         kindNamed(kind) == Kind::MemoryError;
}

Comparison Comparer::compare(const Case &testCase, const Replay &here) {
  const std::optional<Fault> &fault = here.fault;
  // What is only a little slower with the change does not count as a new hang.
  double limit = hangSeconds(testCase),
         limitBefore =
             fault && fault->failure.isExhaustion() ? limit / 8 : limit;
  Trial after = Trial::of(here),
        before = runBefore(testCase, fault, {.seconds = limitBefore});
  auto verdict = [&](Comparison::State state) {
    return Comparison{state, before.summary, before.id};
  };

  // A release build is compared with a release build.
  bool needsOwnTool = baseline.tool && fault &&
                      !(baseline.tool->hasAssertions() &&
                        (fault->failure.kind == Kind::Assertion ||
                         fault->failure.kind == Kind::Unreachable));
  bool failedBefore = before.fails;

  unsigned rounds = fault && fault->failure.isExhaustion()       ? 2
                    : isChancy(fault ? after.kind : before.kind) ? 10
                                                                 : 3;
  for (unsigned round = 1;; ++round) {
    if (after.wasKilled || before.wasKilled)
      return verdict(Comparison::NotChecked);
    if (fault && before.fails)
      return verdict(isUnfixed(before, *fault) ? Comparison::Unfixed
                                               : Comparison::Old);
    if (!fault && !failedBefore)
      return verdict(Comparison::FailsNeither);
    if (after.fails != fault.has_value() || before.fails != failedBefore)
      return verdict(needsOwnTool && round == 2 ? Comparison::NotComparable
                                                : Comparison::Unsteady);
    if (round == rounds)
      return verdict(fault ? Comparison::Introduced : Comparison::Fixed);
    // Code without the sanitizer may read what an earlier use of the heap has
    // left. So both sides run in processes with the same past.
    after = needsOwnTool
                ? runTool(*baseline.ownTool, testCase, fault)
                : ask(ownServer, testCase, {.seconds = limit, .shake = round});
    before =
        runBefore(testCase, fault, {.seconds = limitBefore, .shake = round});
  }
}

} // namespace mlirfuzz
