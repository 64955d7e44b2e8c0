#include "mlirfuzz/Campaign/Triager.h"

namespace mlirfuzz {

Error Triager::add(Finding finding, const Case &original) {
  options.known.apply(finding);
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
  admission.hasRun &= !admission.id.empty() || !chain.findGap();
  return admission;
}

Expected<Admission> Triager::admit(const Case &testCase, const Replay &replay,
                                   const Origin &origin) {
  Admission admission{"", replay.summary(), replay.hasRun(), replay.wasKilled};
  if (!replay.fault)
    return admission;
  admission.id = replay.fault->id();
  auto markLive = [](Finding &finding) {
    Recheck{Recheck::Live, finding.mark.note}.applyTo(finding.mark);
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
    Recheck::run(finding, testCase, replayer).applyTo(finding.mark);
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
  if (Error error = store.update(id, [&](Finding &stored) {
        stored.reduced.isDone = finding->reduced.isDone;
        result.applyTo(stored.mark);
        if (result.state != Recheck::NotChecked)
          options.known.apply(stored);
      }))
    return error;
  return result;
}

} // namespace mlirfuzz
