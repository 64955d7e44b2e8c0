#include "mlirfuzz/Triage/Owners.h"

#include "mlirfuzz/Execute/PassCatalog.h"
#include "mlirfuzz/Execute/Project.h"
#include "mlirfuzz/Internals/PrivateState.h"
#include "mlirfuzz/Internals/Versions.h"
#include "mlirfuzz/Support/Text.h"

#include "mlir/IR/Dialect.h"
#include "mlir/IR/MLIRContext.h"
#include "mlir/Pass/Pass.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"

#include <set>

namespace mlirfuzz {

std::vector<std::string> passesOf(const Finding &finding) {
  std::set<std::string> names = {finding.fault.activity.pass};
  for (const PassStep &step : finding.reduced.pipeline.steps)
    names.insert(step.name);
  names.erase("");
  return {std::from_range, names};
}

/// The dialects by lettersOf() their names.
static const llvm::StringMap<StringRef> &dialectsByLetters() {
  static const llvm::StringMap<StringRef> dialects = [] {
    llvm::StringMap<StringRef> all;
    for (StringRef name : dialectNamesIn(projectRegistry()))
      all[lettersOf(name)] = name;
    return all;
  }();
  return dialects;
}

/// Adds the dialects that a path, a C++ name or the name of a pass mentions:
/// `Conversion/TosaToLinalg/`, `mlir::tosa::`, `convert-arm-sme-to-llvm`.
static void addMentioned(StringRef text, std::set<std::string> &dialects) {
  SmallVector<StringRef> words;
  llvm::SplitString(text, words, "/:-");
  for (auto [index, word] : llvm::enumerate(words)) {
    auto [source, target] = word.rsplit("To");
    std::string pair =
        (word + (index + 1 < words.size() ? words[index + 1] : "")).str();
    for (StringRef name : {word, StringRef(pair), source, target})
      if (StringRef dialect = dialectsByLetters().lookup(lettersOf(name));
          !dialect.empty())
        dialects.emplace(dialect);
  }
}

/// A reader works for the dialect that it makes: --import-wasm for `wasmssa`.
static void addImported(StringRef extension, std::set<std::string> &dialects) {
  for (Format format : allFormats())
    if (const FormatInfo &info = infoOf(format);
        info.extension == extension && !info.isReadByOpt())
      for (const auto &[letters, dialect] : dialectsByLetters())
        if (StringRef made = info.importing.flag.rsplit('-').second;
            !made.empty() && dialect.starts_with(made))
          dialects.emplace(dialect);
}

bool isScaffolding(StringRef op) {
  return llvm::is_contained({"builtin", "func", "ub"}, op.split('.').first) ||
         llvm::is_contained({"arith.constant", "llvm.func", "llvm.return"}, op);
}

std::vector<std::string> dialectsOf(const Finding &finding) {
  const Fault &fault = finding.fault;
  std::set<std::string> dialects = {finding.dialect};
  addMentioned(fault.activity.pass, dialects);
  if (fault.blame.sort == Culprit::Function) {
    // The folders above a project's file are not its own.
    StringRef folder = llvm::sys::path::parent_path(fault.blame.file);
    addMentioned(folder.rsplit("/lib/").second, dialects);
    addMentioned(StringRef(fault.blame.function).rsplit("::").first, dialects);
  }
  addImported(finding.extension, dialects);
  for (StringRef op : finding.reduced.opNames)
    if (StringRef dialect = op.split('.').first;
        !isScaffolding(op) && dialectsByLetters().contains(lettersOf(dialect)))
      dialects.emplace(dialect);
  dialects.erase("");
  return {std::from_range, dialects};
}

/// The address of some code of the pass, or 0.
static uintptr_t codeOfPass(const std::string &name) {
  mlir::OpPassManager instance = instantiate({name});
  return instance.size() == 1 ? codeOf(*instance.begin()) : 0;
}

static uintptr_t codeOfDialect(StringRef name) {
  static mlir::MLIRContext context(projectRegistry(),
                                   mlir::MLIRContext::Threading::DISABLED);
  mlir::Dialect *dialect = context.getOrLoadDialect(name);
  return dialect ? codeOf(*dialect) : 0;
}

void completeBlame(Fault &fault, const Case &testCase, Symbolizer &symbolizer) {
  const Activity &activity = fault.activity;
  Culprit sort = fault.blame.sort;
  if (sort == Culprit::Function)
    return;
  if (sort == Culprit::Stage && activity.stage == Stage::Translate) {
    const std::optional<Format> &written = testCase.pipeline.translation;
    std::string name = ("--" + (written ? infoOf(*written).exporting
                                        : infoOf(testCase.format).importing)
                                   .flag)
                           .str();
    fault.title.replace(0, fault.blame.culprit.size(), name);
    fault.blame.culprit = name;
  }
  // The canonicalizer's patterns are those of the ops.
  bool isOfPass = sort == Culprit::Pass ||
                  (sort == Culprit::Pattern && activity.pass != "canonicalize");
  uintptr_t code = isOfPass
                       ? codeOfPass(activity.pass)
                       : codeOfDialect(StringRef(activity.op).split('.').first);
  ArrayRef<Frame> frames =
      code ? symbolizer.lookup(locateAddress(code)) : ArrayRef<Frame>();
  fault.blame.library = frames.empty() ? "" : frames.back().library;
}

} // namespace mlirfuzz
