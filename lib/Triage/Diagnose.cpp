#include "mlirfuzz/Triage/Diagnose.h"
#include "mlirfuzz/Support/CppName.h"

#include "CrashLog.h"

namespace mlirfuzz {

std::vector<Frame> framesOf(const Stack &stack, Symbolizer &symbolizer) {
  std::vector<Frame> frames;
  for (uintptr_t address : stack.frames())
    llvm::append_range(frames, symbolizer.lookup(locateAddress(address)));
  return frames;
}

static Fault withLog(Fault fault, std::string log) {
  const Failure &failure = fault.failure;
  if (failure.message.empty() || !StringRef(log).contains(failure.message))
    log.insert(0, failure.name + (failure.message.empty() ? "" : ": ") +
                      failure.message + "\n");
  fault.log = std::move(log);
  return fault;
}

static Failure failureOf(const Crash &crash, StringRef log) {
  switch (crash.cause) {
  case Crash::Hang:
    return {Kind::Hang, "", ""};
  case Crash::StackOverflow:
    return {Kind::StackOverflow, "", ""};
  case Crash::OutOfMemory:
    return {Kind::OutOfMemory, "memory grows", "memory grows", Symptom::Growth};
  case Crash::Sanitizer:
    return readSanitizerError(log).value_or(Failure(Kind::MemoryError, "", ""));
  default:
    return readSignal(crash.signal, log);
  }
}

Fault diagnoseCrash(const Crash &crash, StringRef log, Symbolizer &symbolizer) {
  std::vector<Frame> stack = framesOf(crash.stack, symbolizer);
  Activity activity = crash.probe.activity();
  activity.pattern = bareName(activity.pattern);
  // A sanitizer's report has the stack too.
  return withLog(assignBlame(failureOf(crash, log), std::move(activity), stack),
                 crash.cause == Crash::Sanitizer
                     ? excerptOf(log, symbolizer).text
                     : excerptOf(log.take_back(8192), symbolizer).text +
                           formatStack(stack));
}

static Fault fromExcerpt(Failure failure, Activity activity,
                         LogExcerpt excerpt) {
  return withLog(
      assignBlame(std::move(failure), std::move(activity), excerpt.firstStack),
      std::move(excerpt.text));
}

Fault diagnoseLeak(Stage stage, StringRef log, Symbolizer &symbolizer) {
  return fromExcerpt(readLeak(log), {stage}, excerptOf(log, symbolizer));
}

Fault diagnoseLog(int signal, Activity activity, StringRef log,
                  Symbolizer &symbolizer) {
  return fromExcerpt(readSanitizerError(log).value_or(readSignal(signal, log)),
                     std::move(activity), excerptOf(log, symbolizer));
}

} // namespace mlirfuzz
