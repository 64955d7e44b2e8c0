// One signature and what is known about it: the contents of finding.json.
// docs/findings.md describes the fields.

#ifndef MLIRFUZZ_TRIAGE_FINDING_H
#define MLIRFUZZ_TRIAGE_FINDING_H

#include "mlirfuzz/Case/Case.h"
#include "mlirfuzz/Fault/Fault.h"
#include "mlirfuzz/Triage/Comparison.h"
#include "mlirfuzz/Triage/Oddity.h"
#include "mlirfuzz/Triage/OnMain.h"
#include "mlirfuzz/Triage/ToolResult.h"

namespace mlirfuzz {

/// Of finding.json and of the campaign folder.
inline constexpr int64_t kFormatVersion = 2;

enum class Status : uint8_t {
  New,
  Reported,
  Duplicate,
  Ignored,
  Fixed,
  // Only a recheck gives those from here on.
  Returned,
  Stale,
  NotCheckable
};
ArrayRef<StringRef> namesOf(Status);
inline bool isForUsers(Status status) { return status <= Status::Fixed; }
/// Whether a finding with `status` is dealt with although it still fails.
inline bool isExcuse(Status status) {
  return status >= Status::Reported && status <= Status::Ignored;
}

/// Where and when a case was first seen.
struct Origin {
  std::string source, target;
  double seconds = 0;
  /// MLIR's version, or the name of the one tool that it crashes.
  std::string foundWith;
  /// The libraries that had been instrumented on demand.
  std::vector<std::string> libraries;
};

/// What is known of a case's file without reading it.
struct CaseRecord {
  Pipeline pipeline;
  /// Case::digest(); empty in findings from format version 1.
  std::string digest;

  static CaseRecord of(const Case &testCase) {
    return {testCase.pipeline, testCase.digest()};
  }
};

struct Reduced : CaseRecord {
  /// Whether there is a reduced case, and the rest is filled in.
  bool isDone = false;
  /// Whether it could not be turned into text that has the fault.
  bool isBinary = false;
  int64_t ops = 0;
  std::vector<std::string> opNames;
  double seconds = 0;
  /// The id that the case has under -canonicalize, if it fails alike there.
  std::string idUnderCanonicalize;
  /// How one of its ops differs from what ODS declares; empty if none does.
  std::string definitionMismatch;
  /// The id that the case has without -allow-unregistered-dialect, if any.
  std::string idWithoutUnregistered;
  /// An op of the case that is translated to no value; empty if none is.
  std::string brokenProducer;
  /// The names of the oddities that the fault needs.
  std::vector<std::string> oddities;

  /// The oddest of them; null if there is none.
  const OddityInfo *oddest() const;
};

/// What users and rechecks have said.
struct Mark {
  Status status = Status::New;
  std::string url, note, checkedWith;
};

struct Rank {
  /// The id of the best finding that likely shares this one's fix.
  std::string group;
  /// The rules that have joined it to others.
  std::vector<std::string> groupedBy;
  int64_t score = 0;
};

struct Finding {
  std::string id;
  /// The id that the same bug has with less instrumentation, if that is known.
  std::string formerId;
  /// Its log is in a file of its own.
  Fault fault;
  std::string dialect, excerpt;

  bool isTestOnly = false;
  /// Whether a replay has failed to show it.
  bool missedReplay = false;
  int64_t hits = 0;
  Origin origin;
  /// Of the original's file.
  std::string extension;
  CaseRecord original;
  Reduced reduced;
  /// What the reduced case does on other tools, the latest last.
  std::vector<ToolResult> tools;
  /// Only for wrong code.
  RunnerResult runner;
  OnMain onMain;
  /// By the latest run with a baseline.
  Comparison comparison;
  Mark mark;
  Rank rank;

  static Finding from(const Fault &fault, const Case &testCase,
                      Origin origin = {});

  /// Whether it still needs somebody's attention.
  bool isOpen() const {
    return mark.status == Status::New || mark.status == Status::Returned;
  }
  /// Whether reducing it is worth the time.
  bool wantsReduction() const {
    return !reduced.isDone &&
           (isOpen() || origin.foundWith != mark.checkedWith);
  }
  /// Whether it needs an input for which no maintainer would fix it.
  bool isDismissable() const {
    return reduced.oddest() &&
           reduced.oddest()->level == OddityInfo::Dismissable;
  }
  /// Whether a pass has built an op with a type that the op does not take.
  bool hasIllegalType() const;
  /// Whether this program lacks instrumentation that it was found with.
  bool needsExtension() const;
  /// The latest result of the stock tool; null if there is none.
  const ToolResult *stockResult() const;
  /// The same, if that is a crash.
  const ToolResult *stockCrash() const;
  bool isFlaky() const {
    return missedReplay || (stockCrash() && stockCrash()->isFlaky());
  }
};

/// These read each format version, and write the latest.
llvm::json::Value toJSON(const Finding &finding);
bool fromJSON(const llvm::json::Value &value, Finding &out,
              llvm::json::Path path);

/// The format version that a finding or a folder states; none if it states
/// none.
std::optional<int64_t> formatVersionOf(const llvm::json::Value &value);

} // namespace mlirfuzz

#endif // MLIRFUZZ_TRIAGE_FINDING_H
