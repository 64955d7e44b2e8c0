// Takes a crashing case to a finished finding: replay, store, reduce, confirm.

#ifndef MLIRFUZZ_CAMPAIGN_TRIAGER_H
#define MLIRFUZZ_CAMPAIGN_TRIAGER_H

#include "mlirfuzz/Campaign/Folder.h"
#include "mlirfuzz/Reduce/Reducer.h"
#include "mlirfuzz/Support/Parallel.h"
#include "mlirfuzz/Triage/ChainReplay.h"
#include "mlirfuzz/Triage/Comparer.h"
#include "mlirfuzz/Triage/Known.h"
#include "mlirfuzz/Triage/MainTool.h"
#include "mlirfuzz/Triage/Recheck.h"

namespace mlirfuzz {

struct TriageOptions {
  /// The stock tool comes first.
  std::vector<ExternalTool> tools;
  std::optional<MainTool> main;
  std::optional<Baseline> baseline;
  KnownFindings known;
  unsigned jobs = 1;
  bool reduce = true;

  /// Whether `finding` is worth reducing and confirming in this run.
  bool concerns(const Finding &finding) const {
    return !baseline || finding.comparison.concernsChange();
  }
};

/// What has come of a case.
struct Admission {
  /// The finding that it belongs to; empty if it has no fault.
  std::string id;
  std::string summary;
  bool hasRun = false, wasKilled = false;
};

class Triager {
public:
  Triager(const Folder &folder, const TriageOptions &options)
      : store(folder.store()), options(options) {
    if (options.baseline)
      comparer.emplace(*options.baseline, replayer);
  }

  /// Replays the case and stores its finding if that is new. Counts no hit.
  Expected<Admission> admit(const Case &testCase, const Origin &origin);
  /// The same for a user's input, which may also crash one of the other tools.
  Expected<Admission> admit(const ChainReplay &chain, const Origin &origin);

  /// Reduces a finding and runs it on the other tools, unless that is done.
  Error finish(StringRef id);

  /// Finds out what has become of a finding on this build, and stores that.
  /// What is damaged is made again from the case, if that still fails.
  Expected<Recheck> recheck(StringRef id);

  /// Whether another case with `fault`, whose finding is stored, could change
  /// what the comparison with the baseline says. This takes only a quick run.
  bool mayTellMore(const Case &testCase, const Fault &fault);

  Replayer &getReplayer() { return replayer; }
  /// Only with a baseline.
  Comparer &getComparer() { return *comparer; }

private:
  Error add(Finding finding, const Case &original);
  /// If the case of `finding` has another fault now that more is instrumented,
  /// stores that with the same mark. Returns its id, or else nothing.
  Expected<std::string> addSuccessor(const Finding &finding);
  /// Whether a user has marked any fault, in the folder or in a known file.
  bool hasMarks();
  Expected<Admission> admit(const Case &testCase, const Replay &replay,
                            const Origin &origin);
  Expected<Admission> admitCompared(const Case &testCase, const Replay &replay,
                                    const Origin &origin);
  /// Reduces a case that is introduced, so that it still is.
  Case reduceIntroduced(const Case &testCase, Fault &fault,
                        Comparison &comparison);
  Expected<Admission> admitForeign(const Case &testCase, const Origin &origin,
                                   Admission here);
  Expected<Recheck> rebuild(StringRef id);
  /// Leaves the finding as it is if a replay is killed.
  Error reduce(Finding &finding, Case &testCase);
  /// Runs and stores the stand-alone test, if the finding is wrong code.
  Error showWithRunner(Finding &finding, const Case &testCase);

  Store store;
  const TriageOptions &options;
  Replayer replayer;
  std::optional<Comparer> comparer;
  std::optional<Reducer> reducer;
  std::optional<bool> folderHasMarks;
};

/// In an extension: gives the marks of the folder's findings to the ids that
/// they now have.
Error passMarksOn(const Folder &folder, const TriageOptions &options);

/// Those of `findings` that are still to be reduced, or run on a tool.
std::vector<Finding> unfinishedOf(std::vector<Finding> findings,
                                  const TriageOptions &options);

/// Finishes those of the folder, the best first, until `deadline` by now().
Error finishFindings(const Folder &folder, const TriageOptions &options,
                     double deadline = HUGE_VAL);

/// Calls `work` for each index below `count`, in `options.jobs` processes that
/// each have a Triager.
template <typename T>
Expected<std::vector<T>>
mapWithTriagers(const Folder &folder, const TriageOptions &options,
                size_t count, StringRef activity,
                function_ref<Expected<T>(Triager &, size_t)> work) {
  // Each process makes its own.
  std::optional<Triager> triager;
  return mapInProcesses<T>({count, options.jobs, activity}, [&](size_t index) {
    return work(triager ? *triager : triager.emplace(folder, options), index);
  });
}

} // namespace mlirfuzz

#endif // MLIRFUZZ_CAMPAIGN_TRIAGER_H
