// mlirfuzz harvest and mlirfuzz dictionaries: what the build makes for fuzzing.

#include "Commands.h"

#include "mlirfuzz/Campaign/Harvest.h"

#include "llvm/Support/Path.h"

namespace mlirfuzz {

static ExitStatus harvestTests();
static ExitStatus writeDictionaries();
static Command harvestCommand("harvest", "Turn lit tests into seeds",
                              harvestTests);
static Command dictionariesCommand("dictionaries", "Write the dictionaries",
                                   writeDictionaries);
static cl::list<std::string> paths(cl::Positional, cl::OneOrMore,
                                   cl::sub(harvestCommand),
                                   cl::desc("PATH..."));
static cl::opt<std::string> out("out", cl::Required, cl::sub(harvestCommand),
                                cl::sub(dictionariesCommand),
                                cl::value_desc("DIR"),
                                cl::desc("The folder to write to"));

/// One line for each extension: a folder of tests has many scripts and helpers.
static void reportUnused(ArrayRef<std::string> files) {
  std::map<StringRef, std::vector<StringRef>> byExtension;
  for (const std::string &file : files)
    byExtension[llvm::sys::path::extension(file)].push_back(file);
  for (const auto &[extension, alike] : byExtension)
    llvm::outs() << "no seed from " << printable(alike[0])
                 << (alike.size() == 1
                         ? ""
                         : " and " + std::to_string(alike.size() - 1) +
                               " more like it")
                 << "\n";
}

static ExitStatus harvestTests() {
  Expected<Harvest> result = harvest(paths, out, coreCount());
  if (!result)
    return result.takeError();
  for (const auto &[folder, count] : result->seedsInFolder)
    llvm::outs() << folder << ": " << count << " seeds\n";
  reportUnused(result->unused);
  for (const std::string &path : paths)
    if (llvm::none_of(result->used,
                      [&](StringRef file) { return file.starts_with(path); }))
      llvm::errs() << "warning: " << printable(path)
                   << " has no test that gives a seed\n";
  if (result->used.empty())
    return createStringError("nothing was harvested");
  return 0;
}

static std::string formatDictionary(ArrayRef<DictionaryEntry> entries) {
  std::string text = "# Made by `mlirfuzz dictionaries`. Do not edit.\n";
  for (const auto &[name, word] : entries) {
    // libFuzzer takes no longer word.
    if (word.empty() || word.size() > 64)
      continue;
    text += name + (name.empty() ? "\"" : "=\"");
    for (char c : word)
      text += llvm::isPrint(c) && c != '"' && c != '\\'
                  ? std::string(1, c)
                  : "\\x" + llvm::toHex(StringRef(&c, 1));
    text += "\"\n";
  }
  return text;
}

static ExitStatus writeDictionaries() {
  if (Error error = makeFolder(out))
    return error;
  Workspace workspace(Workspace::Mode::Reused);
  for (Format format : allFormats())
    if (const FormatInfo &info = infoOf(format); info.makeDictionary)
      if (Error error = writeFile(
              joinPath(out, info.dictionary),
              formatDictionary(info.makeDictionary(workspace.context()))))
        return error;
  return 0;
}

} // namespace mlirfuzz
