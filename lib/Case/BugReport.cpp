#include "mlirfuzz/Case/BugReport.h"

#include "mlirfuzz/Case/Format.h"
#include "mlirfuzz/Case/LitTest.h"
#include "mlirfuzz/Case/Tokens.h"
#include "mlirfuzz/Support/Text.h"

#include "llvm/Support/Path.h"

namespace mlirfuzz {

/// Whether a line starts as a top-level op or alias does.
static bool startsIR(StringRef line) {
  static const llvm::Regex pattern(
      "^(module( *[{@]| attributes)|[#!][A-Za-z_][A-Za-z0-9_.]* *= |"
      "%[A-Za-z0-9_]+[^=]* = |\"[a-z_0-9]+\\.[A-Za-z_0-9.]+\" *\\(|"
      "[a-z_0-9]+\\.[A-Za-z_0-9.]+ +([A-Za-z0-9_\" ]+ )?[@%{])");
  return pattern.match(line.ltrim().take_front(200));
}

/// The lines of `block` from the first that starts IR up to the first that is
/// outside all brackets and starts none. With `whole`, all the rest.
static std::string takeIR(StringRef block, bool whole) {
  if (detectAssembly(block))
    return block.str();
  std::string ir;
  bool started = false;
  int depth = 0;
  for (StringRef line : llvm::split(block, '\n')) {
    bool isFiller = line.trim().empty() || line.ltrim().starts_with("//");
    if (!isFiller && depth <= 0 && !startsIR(line) &&
        !line.starts_with("{-#") && !(started && whole)) {
      if (started)
        break;
      continue;
    }
    started |= !isFiller;
    ir += (line + "\n").str();
    for (const Token &token : tokenize(line))
      depth += (token.kind == Token::Open) - (token.kind == Token::Close);
  }
  return started ? StringRef(ir).trim().str() + "\n" : "";
}

/// Whether `block` is a tool's output, which quotes IR but is not the input.
static bool isLog(StringRef block) {
  return block.contains("Stack dump:") || block.contains("PLEASE submit") ||
         block.contains(": error: ") || block.contains("Sanitizer:");
}

static std::optional<std::string> findFirstCommand(StringRef text) {
  std::string joined = replaceAll(text, "\\\n", " ");
  for (StringRef line : llvm::split(joined, '\n'))
    for (StringRef span : llvm::split(line, '`')) {
      // Titles and prose mention the tool too; a command has a flag or a file.
      std::optional<std::string> arguments = argumentsOfCommand(span);
      if (!arguments)
        continue;
      StringRef first = llvm::getToken(StringRef(*arguments).substr(2)).first;
      if ((first.starts_with("-") || first.contains(".mlir") ||
           first == "%s") &&
          !first.ltrim('-').starts_with("version"))
        return arguments;
    }
  return std::nullopt;
}

/// Takes what a patch adds to .mlir files.
static void readPatch(StringRef text, BugReport &report) {
  for (StringRef file : llvm::drop_begin(llvm::split(text, "\n+++ "))) {
    auto [path, hunks] = file.split('\n');
    if (!path.trim().ends_with(".mlir"))
      continue;
    std::string added;
    for (StringRef line : llvm::split(hunks, '\n'))
      if (line.consume_front("+"))
        added += (line + "\n").str();
    if (std::string ir = takeIR(added, /*whole=*/true); !ir.empty())
      report.inputs.push_back(ir);
    // A hunk rarely shows the RUN line, but a pass's tests bear its name.
    StringRef name = llvm::sys::path::stem(path.trim());
    if (!report.arguments && name.contains('-'))
      report.arguments = "-" + name.str();
  }
}

BugReport BugReport::parse(StringRef text) {
  BugReport report;
  report.arguments = findFirstCommand(text);
  readPatch(text, report);
  if (text.contains("\n+++ "))
    return report;
  std::string fenced = replaceAll(text, "~~~", "```");
  bool inside = false;
  for (StringRef part : llvm::split(fenced, "```")) {
    // The rest of the fence's line names the language.
    StringRef block = part.split('\n').second;
    if (inside && !isLog(block))
      if (std::string ir = takeIR(block, /*whole=*/true); !ir.empty())
        report.inputs.push_back(ir);
    inside = !inside;
  }
  if (report.inputs.empty())
    if (std::string ir = takeIR(text, /*whole=*/false); !ir.empty())
      report.inputs.push_back(ir);
  return report;
}

} // namespace mlirfuzz
