#include "mlirfuzz/Triage/ChainReplay.h"

#include "mlirfuzz/Support/Text.h"
#include "mlirfuzz/Triage/Extension.h"

namespace mlirfuzz {

const LeftOut *ChainReplay::findGap() const {
  auto gap =
      llvm::find_if(leftOut, [](auto &item) { return item.couldMatter; });
  return gap == leftOut.end() ? nullptr : &*gap;
}

static std::string oneLine(StringRef text) {
  return replaceAll(printable(text), "\n", " ");
}

bool ChainReplay::lacksAssertions() const {
  return !prebuilt.empty() && instrumentsOnDemand();
}

std::string ChainReplay::summary() const {
  const LeftOut *gap = findGap();
  if (!gap && lacksAssertions() && last.hasRun())
    return "not checkable: it does not crash, but runs code that has no "
           "assertions; " +
           whyNotInstrumented().str();
  if (!gap || last.fault || !last.hasRun())
    return last.summary();
  return "not run: " + clip(oneLine(gap->what)) +
         " is left out, and could matter" +
         (last.stage == Stage::Done ? "" : "; the rest " + last.summary());
}

std::string ChainReplay::whatRan(StringRef file) const {
  CommandLine calls;
  for (const Case &step :
       ArrayRef(steps).drop_back(!steps.empty() && !last.hasRun()))
    llvm::append_range(calls, step.commandLine());
  std::string text;
  if (!calls.empty())
    text = "  ran: " + oneLine(toShell(calls, shellQuote(file))) +
           "  # threads are off\n";

  if (!prebuilt.empty())
    text += "  left out: the assertions in " + llvm::join(prebuilt, ", ") +
            ": not instrumented\n";
  for (const LeftOut &item : leftOut)
    text += "  left out: " + clip(oneLine(item.what)) + ": " +
            oneLine(item.why) + "\n";
  if (last.results.wasAsked && !last.results.isUnchanged && !last.fault)
    text += "  results: " + oneLine(last.results.summary()) + "\n";
  return text;
}

static ChainReplay
runChain(const Input &input,
         function_ref<Replay(const Case &, bool keepOutput)> run) {
  ChainReplay chain{{}, {{Stage::Setup, input.problem}}};
  for (const LeftOut &item : input.leftOut)
    if (!llvm::is_contained(chain.leftOut, item))
      chain.leftOut.push_back(item);
  if (!input.testCase)
    return chain;
  ArrayRef<Step> later = input.laterSteps;
  for (Case step = *input.testCase;; later = later.drop_front()) {
    chain.last = run(step, !later.empty());
    if (chain.last.fault)
      chain.prebuilt.clear();
    else
      chain.prebuilt.merge(chain.last.prebuilt);
    chain.steps.push_back(std::move(step));
    if (later.empty() || chain.last.fault || chain.last.stage != Stage::Done)
      break;
    if (Error error = later.front().on(chain.last.output).moveInto(step)) {
      chain.leftOut.push_back(
          {"the next step", toString(std::move(error)), true});
      return chain;
    }
  }
  for (const Step &step : later)
    chain.leftOut.push_back(
        {toShell(Case{step.format, step.pipeline}.commandLine(), ""),
         "an earlier step gives it no input"});
  return chain;
}

ChainReplay replayChain(const Input &input, Replayer &replayer) {
  return runChain(input, [&](const Case &step, bool keepOutput) {
    Replay replay = replayer.replay(step, hangSeconds(step), keepOutput);
    if (replay.fault || !replay.hasRun())
      return replay;
    std::optional<Libraries> prebuilt = replayer.findPrebuilt(step);
    if (!prebuilt)
      return Replay{{}, /*wasKilled=*/true};
    replay.prebuilt = *prebuilt;
    return replay;
  });
}

Libraries surveyChain(const Input &input, Replayer &replayer) {
  return runChain(input,
                  [&](const Case &step, bool keepOutput) {
                    return replayer.survey(step, keepOutput);
                  })
      .prebuilt;
}

} // namespace mlirfuzz
