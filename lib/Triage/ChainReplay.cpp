#include "mlirfuzz/Triage/ChainReplay.h"

#include "mlirfuzz/Support/Text.h"

namespace mlirfuzz {

const LeftOut *ChainReplay::findGap() const {
  auto gap =
      llvm::find_if(leftOut, [](auto &item) { return item.couldMatter; });
  return gap == leftOut.end() ? nullptr : &*gap;
}

static std::string oneLine(StringRef text) {
  return replaceAll(printable(text), "\n", " ");
}

std::string ChainReplay::summary() const {
  const LeftOut *gap = findGap();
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
  for (const LeftOut &item : leftOut)
    text += "  left out: " + clip(oneLine(item.what)) + ": " +
            oneLine(item.why) + "\n";
  return text;
}

ChainReplay replayChain(const Input &input, Replayer &replayer) {
  ChainReplay chain{{}, {{Stage::Setup, input.problem}}};
  for (const LeftOut &item : input.leftOut)
    if (!llvm::is_contained(chain.leftOut, item))
      chain.leftOut.push_back(item);
  if (!input.testCase)
    return chain;
  ArrayRef<Step> later = input.laterSteps;
  for (Case step = *input.testCase;; later = later.drop_front()) {
    chain.last = replayer.replay(step, hangSeconds(step), !later.empty());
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

} // namespace mlirfuzz
