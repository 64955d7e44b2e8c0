// Tries findings on the mlir-opt of MLIR's main.

#ifndef MLIRFUZZ_TRIAGE_MAINTOOL_H
#define MLIRFUZZ_TRIAGE_MAINTOOL_H

#include "mlirfuzz/Triage/ExternalTool.h"
#include "mlirfuzz/Triage/Finding.h"

namespace mlirfuzz {

class MainTool {
public:
  /// The tool in MLIRFUZZ_MAIN_OPT, or else the one that scripts/fetch-mlir.sh
  /// has put into the cache; none if there is neither.
  static Expected<std::optional<MainTool>> find();

  /// Whether the finding has a verdict on this revision.
  bool hasJudged(const Finding &finding) const {
    return finding.onMain.revision == revision &&
           finding.onMain.state != OnMain::NotChecked;
  }

  /// `finding` has its result on `stock`, which also rewrites a case that main
  /// cannot read.
  OnMain judge(const Finding &finding, const Case &reduced,
               const std::optional<Case> &original, const ExternalTool &stock,
               Replayer &replayer) const;

private:
  MainTool(ExternalTool tool, std::string revision)
      : tool(std::move(tool)), revision(std::move(revision)) {}

  OnMain judgeAnyForm(const Finding &finding, const Case &testCase,
                      const ExternalTool &stock, Replayer &replayer) const;
  OnMain judgeWrongCode(const Finding &finding, const Case &testCase,
                        Replayer &replayer) const;
  OnMain judgeAsItIs(const Finding &finding, const Case &testCase) const;
  /// Why main has stopped before the place of the fault; none if it has not.
  std::optional<OnMain::State> findEarlyStop(const Activity &activity,
                                             const Case &testCase,
                                             StringRef log) const;

  ExternalTool tool;
  std::string revision;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_TRIAGE_MAINTOOL_H
