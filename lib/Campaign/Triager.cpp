#include "mlirfuzz/Campaign/Triager.h"

#include "mlirfuzz/Triage/Extension.h"
#include "mlirfuzz/Triage/Owners.h"

#include <algorithm>

namespace mlirfuzz {

/// Makes `finding` the successor of `former`, with its mark unless it has one.
static void inherit(Finding &finding, const Finding &former) {
  finding.formerId = former.id;
  if (finding.mark.status == Status::New && isExcuse(former.mark.status))
    std::tie(finding.mark.status, finding.mark.url) =
        std::tie(former.mark.status, former.mark.url);
}

bool Triager::hasMarks() {
  if (!folderHasMarks)
    folderHasMarks = llvm::any_of(store.loadAll(), [](const Finding &finding) {
      return isExcuse(finding.mark.status);
    });
  return *folderHasMarks || !options.known.empty();
}

Expected<std::string> Triager::addSuccessor(const Finding &finding) {
  std::optional<Case> testCase = store.loadCase(
      finding, finding.reduced.isDone ? Store::Reduced : Store::Original);
  Replay replay = testCase ? replayer.replay(*testCase) : Replay();
  if (!replay.fault || replay.shows(finding.id))
    return "";
  Finding successor =
      Finding::from(*replay.fault, *testCase, {finding.origin.source});
  bool hasGained =
      !std::ranges::includes(finding.origin.libraries, extraLibraries()) ||
      (finding.fault.blame.file.empty() && !replay.fault->blame.file.empty());
  if (!hasGained)
    return "";
  inherit(successor, finding);
  successor.hits = finding.hits;
  if (Error error =
          store.has(successor.id)
              ? store.update(successor.id,
                             [&](Finding &stored) { inherit(stored, finding); })
              : store.add(successor, *testCase))
    return error;
  return successor.id;
}

Error passMarksOn(const Folder &folder, const TriageOptions &options) {
  if (extraLibraries().empty())
    return Error::success();
  std::vector<Finding> findings = folder.store().loadAll();
  llvm::StringSet<> done;
  for (const Finding &finding : findings)
    done.insert(finding.formerId);
  // What has lines was found with its code instrumented already.
  llvm::erase_if(findings, [&](const Finding &finding) {
    return !isExcuse(finding.mark.status) || done.contains(finding.id) ||
           !finding.fault.blame.file.empty() ||
           finding.fault.blame.function.empty();
  });
  return mapWithTriagers<Recheck>(folder, options, findings.size(),
                                  "Rechecking",
                                  [&](Triager &triager, size_t index) {
                                    return triager.recheck(findings[index].id);
                                  })
      .takeError();
}

Error Triager::add(Finding finding, const Case &original) {
  // Asking the other program takes a second, so it is done only where it
  // matters.
  if (!extraLibraries().empty() && !options.known.excuses(finding.id) &&
      hasMarks())
    if (std::string id = idWithoutExtension(original); id != finding.id)
      finding.formerId = id;
  if (!finding.formerId.empty() && store.has(finding.formerId))
    if (std::optional<Finding> former = store.load(finding.formerId))
      inherit(finding, *former);
  options.known.apply(finding);
  completeBlame(finding.fault, original, replayer.getSymbolizer());
  return store.add(finding, original);
}

Expected<Admission> Triager::admit(const Case &testCase, const Origin &origin) {
  return admit(testCase, replayer.replay(testCase), origin);
}

Expected<Admission> Triager::admit(const ChainReplay &chain,
                                   const Origin &origin) {
  if (chain.last.fault)
    return admit(chain.steps.back(), chain.last, origin);
  Admission admission{"", chain.summary(), chain.hasRun(),
                      chain.last.wasKilled};
  for (const Case &step : chain.steps)
    if (admission.id.empty() && !admission.wasKilled)
      if (Error error =
              admitForeign(step, origin, admission).moveInto(admission))
        return error;
  admission.hasRun &= !admission.id.empty() || !chain.hasGap();
  return admission;
}

Expected<Admission> Triager::admit(const Case &testCase, const Replay &replay,
                                   const Origin &origin) {
  Admission admission{"", replay.summary(), replay.hasRun(), replay.wasKilled};
  if (!replay.fault)
    return admission;
  if (comparer)
    return admitCompared(testCase, replay, origin);
  admission.id = replay.fault->id();
  auto markLive = [](Finding &finding) {
    Recheck{Recheck::Live, finding.mark.note}.applyTo(finding);
  };
  Error error =
      store.has(admission.id)
          ? store.update(admission.id, markLive)
          : add(Finding::from(*replay.fault, testCase, origin), testCase);
  if (error)
    return error;
  return admission;
}

/// A case that has no fault here may still crash another version.
Expected<Admission> Triager::admitForeign(const Case &testCase,
                                          const Origin &origin,
                                          Admission here) {
  for (const ExternalTool &tool : llvm::drop_begin(options.tools)) {
    ToolResult result = tool.run(testCase).result;
    here.hasRun |= result.runs > 0;
    std::optional<Fault> fault =
        result.crashes ? tool.diagnose(testCase, replayer.getSymbolizer())
                       : std::nullopt;
    if (!fault) {
      if (result.crashes || !result.runs)
        here.summary += "; on " + tool.name().str() + ", " + result.summary();
      continue;
    }
    Finding finding = Finding::from(*fault, testCase, origin);
    finding.origin.foundWith = tool.name();
    finding.excerpt.clear();
    finding.onMain = {};
    Recheck::run(finding, testCase, replayer).applyTo(finding);
    if (Error error = store.add(finding, testCase))
      return error;
    return Admission{finding.id,
                     ("crashes " + tool.name() + "; " +
                      nameOf(finding.mark.status) + " here: " + here.summary)
                         .str(),
                     /*hasRun=*/true};
  }
  return here;
}

Expected<Recheck> Triager::rebuild(StringRef id) {
  std::optional<Case> original = store.loadOriginalAlone(id);
  Replay replay = original ? replayer.replay(*original) : Replay();
  if (!replay.shows(id))
    return Recheck{Recheck::NotChecked, "it cannot be read, nor made again"};
  Finding finding = Finding::from(*replay.fault, *original);
  finding.hits = 1;
  if (Error error = add(finding, *original))
    return error;
  return Recheck{Recheck::Live};
}

Expected<Recheck> Triager::recheck(StringRef id) {
  std::optional<Finding> finding = store.load(id);
  if (!finding)
    return rebuild(id);
  if (finding->reduced.isDone && !store.loadCase(*finding, Store::Reduced))
    finding->reduced.isDone = false;
  Recheck result = Recheck::run(*finding, store, replayer);
  // Only a fault with another id has a reason.
  if (result.state == Recheck::Live && !result.reason.empty() &&
      isExcuse(finding->mark.status))
    if (Error error = addSuccessor(*finding).takeError())
      return error;
  if (Error error = store.update(id, [&](Finding &stored) {
        stored.reduced.isDone = finding->reduced.isDone;
        result.applyTo(stored);
        if (result.state != Recheck::NotChecked)
          options.known.apply(stored);
      }))
    return error;
  return result;
}

} // namespace mlirfuzz
