// Takes a crashing case to a finished finding: replay, store, reduce, confirm.

#ifndef MLIRFUZZ_CAMPAIGN_TRIAGER_H
#define MLIRFUZZ_CAMPAIGN_TRIAGER_H

#include "mlirfuzz/Campaign/Folder.h"
#include "mlirfuzz/Reduce/Reducer.h"
#include "mlirfuzz/Triage/Known.h"
#include "mlirfuzz/Triage/Recheck.h"

namespace mlirfuzz {

struct TriageOptions {
  /// The stock tool comes first.
  std::vector<ExternalTool> tools;
  KnownFindings known;
  unsigned jobs = 1;
  bool reduce = true;
};

/// Where a case comes from.
struct Origin {
  std::string source, target;
  double seconds = 0;
};

class Triager {
public:
  Triager(const Folder &folder, const TriageOptions &options)
      : store(folder.store()), options(options) {}

  struct Verdict {
    /// The finding that the case belongs to; empty if it has no fault.
    std::string id;
    std::string summary;
  };
  /// Replays the case and stores its finding if that is new. Counts no hit.
  Expected<Verdict> admit(const Case &testCase, const Origin &origin);

  /// Reduces a finding and runs it on the other tools, unless that is done.
  Error finish(StringRef id);

  /// Finds out what has become of a finding on this build.
  Expected<Recheck> check(const Finding &finding);
  /// The same, and stores the answer.
  Error recheck(StringRef id);

private:
  Expected<Verdict> admitForeign(const Case &testCase, const Origin &origin,
                                 Verdict here);

  Store store;
  const TriageOptions &options;
  Replayer replayer;
  std::optional<Reducer> reducer;
};

/// Finishes all findings that want it.
Error finishFindings(const Folder &folder, const TriageOptions &options);

/// Calls `work` for each index below `count`, in `options.jobs` processes that
/// each have a Triager.
Expected<std::vector<std::string>>
mapWithTriagers(const Folder &folder, const TriageOptions &options,
                size_t count,
                function_ref<Expected<std::string>(Triager &, size_t)> work);

} // namespace mlirfuzz

#endif // MLIRFUZZ_CAMPAIGN_TRIAGER_H
