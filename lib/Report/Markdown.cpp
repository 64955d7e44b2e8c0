// A finding as an issue, with the sections that MLIR's maintainers ask of a
// fuzzer's reports.

#include "mlirfuzz/Report/Report.h"
#include "mlirfuzz/Support/Text.h"

namespace mlirfuzz {

/// More backticks than `text` has in a row, and at least `least`.
static std::string fenceFor(StringRef text, size_t least) {
  size_t run = 0;
  for (char c : text)
    least = std::max(least, (run = c == '`' ? run + 1 : 0) + 1);
  return std::string(least, '`');
}

static std::string block(StringRef language, StringRef text) {
  std::string fence = fenceFor(text, 3);
  return (fence + language + "\n" + text.rtrim() + "\n" + fence + "\n\n").str();
}

static std::string code(StringRef text) {
  std::string fence = fenceFor(text, 1), pad = fence.size() > 1 ? " " : "";
  return fence + pad + replaceAll(text, "\n", " ") + pad + fence;
}

/// Text that has no markup, links or mentions.
static std::string literal(StringRef text) {
  std::string result;
  for (char c : text) {
    if (StringRef("\\`*_<>[]&@#!|~$").contains(c))
      result += '\\';
    result += c == '\n' ? ' ' : c;
  }
  return result;
}

static StringRef expectation(const Finding &finding) {
  if (finding.stage == "round-trip")
    return "The input verifies, so it can be written and read back.";
  if (!finding.validInput)
    return "The input is accepted, or rejected with a diagnostic.";
  return finding.pass.empty()
             ? "The input verifies, so it is processed without a fault."
             : "The input verifies, so the pass makes valid IR or fails with a "
               "diagnostic.";
}

std::string renderMarkdown(const Dossier &dossier,
                           ArrayRef<const Finding *> related) {
  const Finding &finding = dossier.finding;
  std::string text;
  llvm::raw_string_ostream os(text);
  os << "# [fuzzer-found][mlir]"
     << (finding.dialect.empty() ? "" : "[" + literal(finding.dialect) + "]")
     << " " << literal(finding.title) << "\n\n## Version and environment\n\n"
     << "- Found with: " << literal(finding.foundWith)
     << (llvm::isDigit(finding.foundWith[0])
             ? ", built with assertions, ASan and UBSan"
             : "")
     << "\n";
  for (const auto &[tool, result] : finding.tools)
    os << "- " << code(tool) << ": " << literal(result) << "\n";

  bool isCommand = StringRef(dossier.reproducer).starts_with("echo ");
  os << "\n## Reproducer\n\n"
     << code(dossier.file) << ":\n\n"
     << block(isCommand ? "shell" : "mlir", dossier.reproducer)
     << block("shell", dossier.command) << "## Expected behavior\n\n"
     << expectation(finding) << "\n\n## Actual behavior\n\n";
  if (!finding.function.empty())
    os << "The fault is in " << code(finding.function)
       << (finding.line ? " at " + code(finding.file + ":" +
                                        std::to_string(finding.line))
                        : "")
       << (finding.op.empty() ? "" : ", on " + code(finding.op))
       << (finding.pattern.empty()
               ? ""
               : ", under the pattern " + code(finding.pattern))
       << "." << (finding.flaky ? " It does not show in every run." : "")
       << "\n\n";
  if (!finding.excerpt.empty())
    os << block("cpp", finding.excerpt);
  os << block("console", dossier.stack) << "## Related issues\n\n";
  if (!finding.url.empty())
    os << "- " << code(finding.url) << "\n";
  for (const Finding *other : related)
    if (other->id != finding.id)
      os << "- Likely the same cause: " << literal(other->title) << " ("
         << other->id << ")\n";
  if (finding.url.empty())
    os << "- The tracker has not been searched; look for "
       << code(finding.culprit) << " before filing.\n";
  return text;
}

} // namespace mlirfuzz
