// Tells IR from the prose and the logs around it.

#include "mlirfuzz/Case/Format.h"
#include "mlirfuzz/Case/Tokens.h"
#include "mlirfuzz/Intake/BugReport.h"
#include "mlirfuzz/Support/Text.h"

namespace mlirfuzz {

/// Whether a line starts as a top-level op or alias does.
static bool startsIR(StringRef line) {
  static const llvm::Regex pattern(
      "^(module( *[{@]| attributes)|[#!][A-Za-z_][A-Za-z0-9_.]* *= |"
      "%[A-Za-z0-9_]+[^=]* = |\"[a-z_0-9]+\\.[A-Za-z_0-9.]+\" *\\(|"
      "[a-z_0-9]+\\.[A-Za-z_0-9.]+ +([A-Za-z0-9_\" ]+ )?[@%{]|\\{-#)");
  return pattern.match(line.ltrim().take_front(200));
}

/// Whether a tool has printed the line. What follows may quote IR.
static bool startsLog(StringRef line) {
  return !line.ltrim().starts_with("//") &&
         (line.contains("Stack dump:") || line.contains("PLEASE submit") ||
          line.contains(": error: ") || line.contains("Sanitizer:") ||
          line.contains(": Assertion `"));
}

/// Whether a line outside all brackets cannot continue an op.
static bool startsSentence(StringRef line) {
  return llvm::isUpper(line.front()) || line.starts_with("...");
}

std::string takeIR(StringRef block, bool isProse) {
  for (StringRef line : llvm::split(block, '\n'))
    if (!isProse && startsLog(line)) {
      block = block.take_front(line.begin() - block.begin());
      break;
    }
  if (detectAssembly(block) || detectFormat(block.ltrim()) != Format::Text)
    return block.str();
  std::string ir;
  bool started = false;
  int depth = 0;
  for (StringRef line : llvm::split(block, '\n')) {
    bool isFiller = line.trim().empty() || line.ltrim().starts_with("//");
    if (!isFiller && depth <= 0 && !startsIR(line)) {
      if (!started)
        continue;
      if (isProse || startsSentence(line))
        break;
    }
    started |= !isFiller;
    ir += (line + "\n").str();
    for (const Token &token : tokenize(line))
      depth += (token.kind == Token::Open) - (token.kind == Token::Close);
  }
  return started ? StringRef(ir).trim().str() + "\n" : "";
}

} // namespace mlirfuzz
