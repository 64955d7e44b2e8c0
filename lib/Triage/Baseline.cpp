#include "mlirfuzz/Triage/Baseline.h"

#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Installation.h"
#include "mlirfuzz/Support/Program.h"

#include "llvm/Support/Base64.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <iostream>

namespace mlirfuzz {

Trial Trial::of(const Replay &replay) {
  Trial trial{replay.fault.has_value(), replay.wasKilled, replay.summary()};
  if (replay.fault) {
    trial.id = replay.fault->id();
    trial.kind = replay.fault->failure.name;
    trial.function = replay.fault->blame.function;
  }
  return trial;
}

/// An assertion that only this build has would look introduced.
static Error checkInstrumentedAlike(const std::string &path) {
  Expected<llvm::json::Value> answer =
      Coprocess({path, kServeCommand.str()}).ask(nullptr);
  std::vector<std::string> prebuilt;
  if (llvm::json::Path::Root root;
      !answer || !fromJSON(*answer, prebuilt, root)) {
    llvm::consumeError(answer.takeError());
    return createStringError(
        path + " cannot serve as a baseline; build the base revision with "
               "this version of mlirfuzz, or give its -opt");
  }
  llvm::erase_if(prebuilt, isPrebuilt);
  if (prebuilt.empty())
    return Error::success();
  return createStringError(
      path + " has no assertions in " + prebuilt[0] +
      ", and this build has; build both with the same MLIRFUZZ_PROFILE");
}

Expected<Baseline> Baseline::open(StringRef path) {
  auto found = llvm::sys::findProgramByName(path);
  if (!found || !llvm::sys::fs::can_execute(*found))
    return createStringError(
        "cannot run '" + path +
        "'; give --baseline the base revision's mlirfuzz or -opt");
  Baseline baseline{*found};
  if (runProgram({{*found, "--version"}}).output.starts_with("mlirfuzz ")) {
    if (Error error = checkInstrumentedAlike(*found))
      return error;
    return baseline;
  }
  std::string own = installedPath("bin/" + llvm::sys::path::filename(path));
  if (Error error = ExternalTool::open(path).moveInto(baseline.tool);
      error || (error = ExternalTool::open(
                            llvm::sys::fs::exists(own) ? own : stockOptPath())
                            .moveInto(baseline.ownTool)))
    return error;
  return baseline;
}

static Expected<Trial> serve(const llvm::json::Value &question,
                             Replayer &replayer) {
  TrialRequest request;
  std::vector<char> bytes;
  if (llvm::json::Path::Root root; !fromJSON(question, request, root))
    return root.getError();
  if (Error error = llvm::decodeBase64(request.packed, bytes))
    return error;
  Expected<Case> testCase = Case::unpack({bytes.data(), bytes.size()});
  if (!testCase)
    return testCase.takeError();
  return Trial::of(
      request.isQuick
          ? replayer.tryQuickly(*testCase, request.seconds)
          : replayer.replayShaken(*testCase, request.seconds, request.shake));
}

Error serveAsBaseline() {
  Replayer replayer;
  for (std::string line; std::getline(std::cin, line);) {
    Expected<llvm::json::Value> question = llvm::json::parse(line);
    if (!question)
      return question.takeError();
    llvm::json::Value answer = llvm::json::Array(prebuiltLibraries());
    if (Error error = question->getAsNull()
                          ? Error::success()
                          : serve(*question, replayer).moveInto(answer))
      return error;
    llvm::outs() << answer << "\n";
    llvm::outs().flush();
  }
  return Error::success();
}

} // namespace mlirfuzz
