// One signature and what is known about it: the contents of finding.json.

#ifndef MLIRFUZZ_TRIAGE_FINDING_H
#define MLIRFUZZ_TRIAGE_FINDING_H

#include "mlirfuzz/Case/Case.h"
#include "mlirfuzz/Triage/Fault.h"

#include "llvm/Support/JSON.h"

#include <map>

namespace mlirfuzz {

/// Of finding.json and of the campaign folder.
inline constexpr int64_t kFormatVersion = 1;

/// docs/findings.md describes the fields.
struct Finding {
  int64_t formatVersion = kFormatVersion;
  std::string id, title, signature, kind, message, stage, target, extension,
      pipeline;
  std::string culprit, function, file, excerpt;
  /// What grouping goes by, besides the place.
  std::string failure, utilitySite, entrySite, idUnderCanonicalize,
      contradiction;
  int64_t line = 0;
  std::string pass, pattern, op, dialect;
  bool validInput = false, testOnly = false, flaky = false;
  int64_t hits = 1;
  std::string status = "new", url, note;
  std::string source, foundWith, checkedWith;
  double foundAfterSeconds = 0;

  /// Whether reduction and the runs on other tools have been done.
  bool finished = false;
  std::string reducedPipeline;
  int64_t reducedOps = 0;
  std::vector<std::string> reducedOpNames;
  double reduceSeconds = 0;
  /// What the reduced case does on each tool, the stock one included.
  std::map<std::string, std::string> tools;
  bool crashesStock = false;

  /// The id of the best finding that likely shares this one's fix.
  std::string group;
  int64_t score = 0;

  static Finding from(const Fault &fault, const Case &testCase);

  /// Whether it still needs somebody's attention.
  bool isOpen() const { return status == "new" || status == "returned"; }
  /// Whether reducing and confirming it is worth the time.
  bool wantsFinishing() const { return isOpen() || foundWith != checkedWith; }
  /// The form whose round trip fails; empty for other findings.
  StringRef roundTrip() const {
    return stage == "round-trip" ? StringRef(pass) : "";
  }
};

/// The statuses that a user can give.
ArrayRef<StringRef> userStatuses();

llvm::json::Value toJSON(const Finding &finding);
bool fromJSON(const llvm::json::Value &value, Finding &out,
              llvm::json::Path path);

/// What a campaign gains by the finding, from 0 to 1.
double worthOf(const Finding &finding);

/// Scores and groups the findings, and sorts them, best first. Each group's
/// members follow its best.
void rankFindings(std::vector<Finding> &findings);

/// For each finding, a number that it shares with those that very likely have
/// the same fix.
std::vector<size_t> groupByCause(ArrayRef<Finding> findings);

} // namespace mlirfuzz

#endif // MLIRFUZZ_TRIAGE_FINDING_H
