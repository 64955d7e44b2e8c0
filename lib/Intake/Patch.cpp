// Takes the tests that a patch adds, and finds what they are run with.

#include "mlirfuzz/Case/Format.h"
#include "mlirfuzz/Execute/PassCatalog.h"
#include "mlirfuzz/Intake/BugReport.h"
#include "mlirfuzz/Intake/LitTest.h"
#include "mlirfuzz/Support/Text.h"

#include "llvm/Support/Path.h"

namespace path = llvm::sys::path;

namespace mlirfuzz {

/// The flags of mlir-translate for a test in a format's folder of test/Target/.
static std::optional<std::string> translationFor(StringRef file) {
  if (std::optional<Format> format = formatOfFolder(file)) {
    const FormatInfo &info = infoOf(*format);
    if (!file.ends_with(infoOf(Format::Text).extension))
      return ("-" + info.importing.flag).str();
    if (!info.roundTripFlag.empty())
      return ("-no-implicit-module -" + info.roundTripFlag).str();
    if (!info.exporting.flag.empty())
      return ("-" + info.exporting.flag).str();
  }
  return std::nullopt;
}

/// The pass that a test's file or folder is named after: `cse.mlir`,
/// `Tosa/infer-shapes.mlir` or `ArithToLLVM/ops.mlir`.
static std::optional<std::string> passFor(StringRef file) {

  std::string stem = lettersOf(path::stem(file)),
              folder = lettersOf(path::filename(path::parent_path(file)));
  for (const std::string &name :
       {folder + stem, stem, "convert" + stem, folder, "convert" + folder})
    for (const PassEntry &pass : PassCatalog::get().passes())
      if (lettersOf(pass.name) == name)
        return "-" + pass.name;
  return std::nullopt;
}

static void guessFromPath(BugReport &report, StringRef file) {
  std::optional<std::string> flags = translationFor(file);
  std::string tool = flags ? "mlir-translate" : "mlir-opt";
  if (!flags && !(flags = passFor(file)))
    return;
  report.commands = ShellReader().read(tool + " %s " + *flags);
  report.guess = "it is guessed from the path " + file.str();
}

std::vector<BugReport> BugReport::parsePatch(StringRef text) {
  std::vector<BugReport> reports;
  StringRef message = text.split("\n+++ ").first;
  for (StringRef diff : llvm::drop_begin(llvm::split(text, "\n+++ "))) {
    auto [header, hunks] = diff.split('\n');
    StringRef file = header.split('\t').first.trim();
    if (!findFormat([&](const FormatInfo &info) {
          return info.read && info.isText() && file.ends_with(info.extension);
        }))
      continue;
    std::string added, runLines;
    for (StringRef line : llvm::split(hunks, '\n')) {
      bool isAdded = line.consume_front("+");
      if (findDirective(line, "RUN:") || findDirective(line, "DEFINE:"))
        runLines += (line + "\n").str();
      else if (isAdded)
        added += (line + "\n").str();
    }
    std::string ir = takeIR(added);
    if (ir.empty())
      continue;
    BugReport &report = reports.emplace_back();
    report.inputs = {runLines + ir};
    // A hunk rarely shows the RUN line.
    if (runLines.empty())
      guessFromPath(report, file);
    if (runLines.empty() && report.commands.empty())
      report.guessCommand(message);
  }
  return reports;
}

} // namespace mlirfuzz
