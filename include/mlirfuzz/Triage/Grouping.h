// Joins signatures that very likely share one fix.

#ifndef MLIRFUZZ_TRIAGE_GROUPING_H
#define MLIRFUZZ_TRIAGE_GROUPING_H

#include "mlirfuzz/Triage/Finding.h"

namespace mlirfuzz {

struct GroupingRule {
  /// Stored with the findings that it joins.
  StringRef name;
  /// Findings that have one of these keys in common belong together.
  std::vector<std::string> (*keysOf)(const Finding &);
  /// Whether the cause lies outside the blamed function, whose line then says
  /// nothing about the fix. No later rule sees a finding that has such a key.
  bool isFinal = false;
};
ArrayRef<GroupingRule> groupingRules();

struct Membership {
  /// The index of the group's first finding.
  size_t group;
  /// The rules that join this finding to another.
  std::vector<std::string> rules;
};
std::vector<Membership> groupByCause(ArrayRef<Finding> findings);

} // namespace mlirfuzz

#endif // MLIRFUZZ_TRIAGE_GROUPING_H
