// Joins signatures that very likely share one fix.

#include "mlirfuzz/Triage/Finding.h"

#include "llvm/ADT/IntEqClasses.h"

namespace mlirfuzz {

/// Findings that have one of these in common belong together.
static std::vector<std::string> causesOf(const Finding &finding) {
  std::vector<std::string> causes;
  bool isDirect = finding.culprit == shortName(finding.function);
  std::string line = std::to_string(finding.line);
  if (isDirect && finding.line)
    causes.push_back("line " + finding.file + line);
  if (!finding.utilitySite.empty())
    causes.push_back("utility " + finding.utilitySite);
  return causes;
}

std::vector<size_t> groupByCause(ArrayRef<Finding> findings) {
  llvm::IntEqClasses classes(findings.size());
  llvm::StringMap<size_t> firstWith;
  for (auto [index, finding] : llvm::enumerate(findings))
    for (const std::string &cause : causesOf(finding))
      classes.join(index, firstWith.try_emplace(cause, index).first->second);
  std::vector<size_t> groups(findings.size());
  for (auto [index, group] : llvm::enumerate(groups))
    group = classes.findLeader(index);
  return groups;
}

} // namespace mlirfuzz
