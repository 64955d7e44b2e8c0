// The slow part of triage: reducing a finding, and running it on other tools.

#include "mlirfuzz/Campaign/Triager.h"
#include "mlirfuzz/Case/Tokens.h"
#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Text.h"
#include "mlirfuzz/Triage/Owners.h"
#include "mlirfuzz/Triage/Ranking.h"
#include "mlirfuzz/Triage/StockRunner.h"
#include "llvm/Support/Endian.h"

#include <set>

namespace mlirfuzz {

/// The dialect of the ops that are not scaffolding, for a fault that names no
/// op.
static std::string mainDialect(const Finding &finding) {
  const Blame &blame = finding.fault.blame;
  std::string best;
  for (StringRef name : finding.reduced.opNames) {
    StringRef dialect = name.split('.').first;
    std::string bare = replaceAll(dialect, "_", "");
    if (StringRef(blame.function).contains_insensitive("::" + bare + "::") ||
        StringRef(blame.file).contains_insensitive("/" + bare + "/"))
      return dialect.str();
    if (best.empty() ||
        !llvm::is_contained({"builtin", "func", "arith", "ub"}, dialect))
      best = dialect;
  }
  return best;
}

/// Many passes fold and simplify regions on the side. If only the pass is
/// blamed and the canonicalizer fails alike, the cause is in that shared code.
static std::string idUnderCanonicalize(Case testCase, const Fault &fault,
                                       Replayer &replayer) {
  if (fault.blame.sort != Culprit::Pass || fault.isWrongCode() ||
      fault.activity.pass == "canonicalize")
    return "";
  testCase.pipeline.steps = {{"canonicalize"}};
  const Failure &failure = fault.failure;
  Replay other = replayer.replay(
      testCase, failure.isExhaustion() ? 0.5 : hangSeconds(testCase));
  return other.fault && other.fault->failure.name == failure.name &&
                 other.fault->failure.generalMessage == failure.generalMessage
             ? other.fault->id()
             : "";
}

/// The flag lets a pass build ops of a dialect that is not loaded, so the same
/// mistake shows later, and in another way.
static std::string idWithoutUnregistered(Case testCase, Replayer &replayer) {
  if (!testCase.pipeline.has(Pipeline::AllowUnregistered))
    return "";
  testCase.pipeline.flags &= ~Pipeline::AllowUnregistered;
  Replay other = replayer.replay(testCase, 0.5);
  return other.fault ? other.fault->id() : "";
}

/// Looking up a key that a hash table reserves finds an empty slot, which can
/// fail in any way. So this tries a number that is as large, but not reserved.
static bool needsReservedKey(Case testCase, const Fault &fault,
                             Replayer &replayer) {
  if (infoOf(testCase.format).isText() || fault.activity.stage != Stage::Parse)
    return false;
  std::string body = testCase.body;
  for (size_t at = 0; at + 4 <= body.size(); at += 4)
    if (llvm::support::endian::read32le(&body[at]) >= UINT32_MAX - 1)
      body[at] -= 2;
  if (std::exchange(testCase.body, body) == body)
    return false;
  Replay other = replayer.replay(testCase, 0.5);
  return other.hasRun() && !other.shows(fault.id());
}

/// Tries variants of the reduced case, for what ranking and grouping go by.
static void findCause(Reduced &reduced, const Case &testCase,
                      const Fault &fault, Reducer &reducer,
                      Replayer &replayer) {
  reduced.oddities = reducer.findOddities(testCase, fault, replayer);
  reduced.brokenProducer =
      reducer.findBrokenProducer(testCase, fault, replayer);
  reduced.idUnderCanonicalize = idUnderCanonicalize(testCase, fault, replayer);
  reduced.idWithoutUnregistered = idWithoutUnregistered(testCase, replayer);
}

static void recordContents(Finding &finding, const Case &testCase,
                           Reducer &reducer) {
  // Parsing is where some of these cases crash.
  auto [ops, mismatch] = finding.fault.activity.stage == Stage::Parse
                             ? Reducer::Contents()
                             : reducer.contentsOf(testCase);
  Reduced &reduced = finding.reduced;
  static_cast<CaseRecord &>(reduced) = CaseRecord::of(testCase);
  reduced.isBinary = !infoOf(testCase.format).isText();
  reduced.definitionMismatch = mismatch;
  reduced.ops = static_cast<int64_t>(ops.size());
  if (ops.empty() && testCase.format == Format::Text)
    for (const Token &token : tokenize(testCase.body))
      if (token.kind == Token::Word && token.text.contains('.'))
        ops.push_back(printable(token.text));
  std::set<std::string> names(ops.begin(), ops.end());
  reduced.opNames.assign(names.begin(), names.end());
  if (finding.dialect.empty())
    finding.dialect = mainDialect(finding);
}

Error Triager::showWithRunner(Finding &finding, const Case &testCase) {
  const RunnerTest &test = finding.fault.test;
  if (!finding.fault.isWrongCode())
    return Error::success();
  finding.runner = runRunnerTest(test, testCase.pipeline,
                                 options.baseline && options.baseline->ownTool
                                     ? *options.baseline->ownTool
                                     : options.tools.front());
  return test.program.empty()
             ? Error::success()
             : writeFile(store.path(finding.id, Store::kRunnerTest),
                         renderRunnerTest(test, testCase.pipeline));
}

Error Triager::reduce(Finding &finding, Case &testCase) {
  if (!reducer)
    reducer.emplace();
  double start = now();
  auto following = replayer.follow(finding.fault);
  Replay replay = replayer.replay(testCase);
  if (replay.wasKilled)
    return Error::success();
  // With more instrumentation the case may show its bug earlier, under another
  // id. Then that finding is reduced in its place.
  if (replay.fault && !replay.shows(finding.id))
    if (Expected<std::string> id = addSuccessor(finding); !id || !id->empty())
      return id ? finish(*id) : id.takeError();
  if (replay.shows(finding.id)) {
    Fault &fault = *replay.fault;
    testCase = comparer && finding.comparison.isIntroduced()
                   ? reduceIntroduced(testCase, fault, finding.comparison)
                   : reducer->reduce(testCase, fault, replayer);
    finding.reduced.seconds = now() - start;
    // Which bad pointer faults depends on the heap, so these get more tries.
    for (int round = 0; round < 2 && fault.failure.kind == Kind::Signal;
         ++round) {
      Replay again = replayer.replay(testCase);
      finding.missedReplay |= !again.wasKilled && !again.shows(finding.id);
    }
    reducer->blameEndlessRewrite(testCase, fault);
    completeBlame(fault, testCase, replayer.getSymbolizer());
    if (needsReservedKey(testCase, fault, replayer))
      fault.failure.symptom = Symptom::ReservedKey;
    finding.fault = fault;
    findCause(finding.reduced, testCase, fault, *reducer, replayer);
    if (Error error = store.saveStack(finding.id, fault.log);
        error || (error = showWithRunner(finding, testCase)))
      return error;
  } else if (finding.origin.foundWith == finding.mark.checkedWith) {
    // If its case has changed, or an assertion is gone, that is why it does not
    // replay.
    if (!store.isIntact(finding, Store::Original, testCase) ||
        finding.needsExtension())
      return Error::success();
    finding.missedReplay = true;
  } else {
    for (const ExternalTool &tool : llvm::drop_begin(options.tools))
      if (tool.name() == finding.origin.foundWith)
        testCase = reducer->reduce(testCase, tool);
  }
  recordContents(finding, testCase, *reducer);
  finding.reduced.isDone = true;
  finding.tools.clear();
  return store.saveReduced(finding.id, testCase);
}

Error Triager::finish(StringRef id) {
  std::optional<Finding> finding = store.load(id);
  if (!finding || !options.concerns(*finding) ||
      !(finding->reduced.isDone || finding->wantsReduction()))
    return Error::success();
  bool wasReduced = finding->reduced.isDone;
  std::optional<Case> testCase =
      store.loadCase(*finding, wasReduced ? Store::Reduced : Store::Original);
  if (!testCase ||
      (wasReduced && !store.isIntact(*finding, Store::Reduced, *testCase)))
    return Error::success();
  if (Error error = wasReduced ? Error::success() : reduce(*finding, *testCase);
      error || !finding->reduced.isDone)
    return error;
  for (const ExternalTool &tool : options.tools) {
    if (tool.hasJudged(finding->tools))
      continue;
    llvm::erase_if(finding->tools, [&](const ToolResult &result) {
      return tool.isSourceOf(result);
    });
    finding->tools.push_back(finding->fault.isWrongCode()
                                 ? tool.checkResults(*testCase, replayer)
                                 : tool.confirm(*testCase, finding->fault));
  }
  if (options.main && !options.main->hasJudged(*finding))
    finding->onMain = options.main->judge(
        *finding, *testCase, store.loadCase(*finding, Store::Original),
        options.tools.front(), replayer);
  return store.update(id, [&](Finding &stored) {
    // These may have changed meanwhile.
    std::tie(finding->hits, finding->mark, finding->formerId) =
        std::tie(stored.hits, stored.mark, stored.formerId);
    stored = *finding;
  });
}

std::vector<Finding> unfinishedOf(std::vector<Finding> findings,
                                  const TriageOptions &options) {
  llvm::erase_if(findings, [&](const Finding &finding) {
    if (!options.concerns(finding))
      return true;
    if (!finding.reduced.isDone)
      return !finding.wantsReduction();
    return (!options.main || options.main->hasJudged(finding)) &&
           llvm::all_of(options.tools, [&](const ExternalTool &tool) {
             return tool.hasJudged(finding.tools);
           });
  });
  return findings;
}

Error finishFindings(const Folder &folder, const TriageOptions &options,
                     double deadline) {
  if (!options.reduce)
    return Error::success();
  std::vector<Finding> findings =
      unfinishedOf(folder.store().loadAll(), options);
  // If time runs out, what is left is what the list does not show, and hangs,
  // which take seconds for each run.
  std::ranges::stable_partition(findings, [](const Finding &finding) {
    return finding.rank.group == finding.id && !pileOf(finding) &&
           !finding.fault.failure.isExhaustion();
  });
  // A handful is worth waiting for, however busy the machine is.
  if (findings.size() <= 10 &&
      llvm::none_of(findings, [](const Finding &finding) {
        return finding.fault.failure.isExhaustion();
      }))
    deadline = HUGE_VAL;
  if (!findings.empty())
    llvm::errs() << "Reducing and confirming " << findings.size()
                 << " findings...\n";
  std::optional<Triager> triager;
  return forEachInProcesses(
      {findings.size(), options.jobs, "Reducing and confirming", deadline},
      [&](size_t index) {
        return (triager ? *triager : triager.emplace(folder, options))
            .finish(findings[index].id);
      });
}

} // namespace mlirfuzz
