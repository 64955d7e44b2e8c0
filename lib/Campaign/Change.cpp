#include "mlirfuzz/Campaign/Change.h"

#include "mlirfuzz/Campaign/Harvest.h"
#include "mlirfuzz/Intake/InputFiles.h"
#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Installation.h"
#include "mlirfuzz/Symbols/Source.h"
#include "mlirfuzz/Triage/Extension.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Path.h"

#include <set>

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace mlirfuzz {

Expected<std::string> readDiffFile(StringRef file) {
  StringRef source = file == "-" ? "/dev/stdin" : file;
  keepReadable(source);
  Expected<std::string> text = readInputFile(source);
  auto patches = text ? parseDiff(*text) : text.takeError();
  if (!patches)
    return llvm::createFileError(file, patches.takeError());
  if (patches->empty())
    return createStringError(
        "'" + file +
        "' has no diff that changes a line. Give the output of "
        "`git diff` or `git format-patch`; on GitHub, add .diff to the "
        "address");
  return text;
}

std::string pathInLLVM(StringRef file) {
  for (StringRef folder : {"lib/", "include/", "test/"})
    if (file.starts_with(folder))
      return "mlir/" + file.str();
  size_t root = file.starts_with("mlir/") ? 0 : file.find("/mlir/") + 1;
  return file.substr(root).str();
}

static bool isCppFile(StringRef file) {
  return llvm::is_contained(
      {".cpp", ".cc", ".cxx", ".h", ".hpp", ".def", ".inc"},
      path::extension(file));
}

bool isLibrarySource(StringRef file) {
  return isCppFile(file) &&
         (file.starts_with("mlir/lib/") || file.starts_with("mlir/test/lib/"));
}

namespace {
struct Place {
  std::string onDisk, frameName;
};
} // namespace

/// A project's diff starts from some folder above its sources.
static std::optional<Place> locate(StringRef file) {
  static const std::set<StringRef, std::greater<>> roots = [] {
    std::set<StringRef, std::greater<>> all;
    for (StringRef source : instrumentedSources().keys())
      while (source.starts_with("/") &&
             (source = path::parent_path(source)).size() > 1)
        all.insert(source);
    return all;
  }();
  if (file.empty() || llvm::is_contained(llvm::split(file, '/'), ".."))
    return std::nullopt;
  for (StringRef root : roots)
    if (std::string found = joinPath(root, file); fs::is_regular_file(found))
      return Place{found, found};
  std::string inLLVM = pathInLLVM(file),
              found = installedPath("share/mlirfuzz/source/" + inLLVM);
  // The code of an installed header is mostly in libraries without coverage.
  if (fs::is_regular_file(found) &&
      (!isCppFile(file) || isLibrarySource(inLLVM)))
    return Place{found, inLLVM};
  return std::nullopt;
}

static Expected<PatchedText> readPatched(const FilePatch &patch,
                                         const Place &place) {
  Expected<std::string> text = readFile(place.onDisk);
  if (!text)
    return text.takeError();
  Expected<PatchedText> patched = applyPatch(patch, *text, Presume::Patched);
  // Only the spaces around a line may differ.
  auto squeezed = [](StringRef code) {
    std::string result(code);
    llvm::erase_if(result, llvm::isSpace);
    return result;
  };
  if (patched && isCppFile(patch.path()) &&
      squeezed(patched->after) != squeezed(*text))
    return createStringError(place.onDisk + " is as it was before");
  return patched;
}

Expected<Change> Change::read(StringRef diff) {
  Expected<std::vector<FilePatch>> patches = parseDiff(diff);
  if (!patches)
    return patches.takeError();
  Change change;
  for (const FilePatch &patch : *patches) {
    std::string file = patch.path().str();
    std::optional<Place> place = locate(patch.newPath);
    if (!place && !patch.newPath.empty())
      place = locate(patch.oldPath);
    if (place && isCppFile(file)) {
      Expected<PatchedText> text = readPatched(patch, *place);
      if (!text)
        return createStringError(
            "the sources of this build do not have the diff: " +
            toString(text.takeError()) +
            ". Give the diff from the baseline to this build");
      change.sources.push_back(
          {file, place->frameName, std::move(*text), patch.changesCode()});
    } else if (!patch.newPath.empty() && !isCppFile(file) &&
               !file.ends_with(".td") && !file.ends_with("CMakeLists.txt") &&
               (file.ends_with(".mlir") ||
                StringRef("/" + file).contains("/test"))) {
      std::optional<PatchedText> text =
          place ? llvm::expectedToOptional(readPatched(patch, *place))
                : llvm::expectedToOptional(
                      applyPatch(patch, "", Presume::Unpatched));
      change.tests.push_back(
          {file, text.value_or(PatchedText{"", patch.text}), !text});
    } else if (patch.changesCode()) {
      change.others.push_back(file);
    }
  }
  return change;
}

Error Change::writeSeeds(StringRef folder, unsigned jobs) const {
  std::string scratch = folder.str() + ".tmp";
  auto cleanUp =
      llvm::scope_exit([&] { std::ignore = fs::remove_directories(scratch); });
  auto harvestSide = [&](StringRef side, std::string PatchedText::*text,
                         StringRef output) -> Error {
    std::string input = joinPath(scratch, side);
    if (Error error = makeFolder(input); error || (error = makeFolder(output)))
      return error;
    for (auto [index, test] : llvm::enumerate(tests))
      if (Error error =
              (test.text.*text).empty()
                  ? Error::success()
                  : writeFile(
                        test.isDiff
                            ? joinPath(output, Twine(index) + ".diff")
                            : joinPath(input, Twine(index) +
                                                  path::extension(test.path)),
                        test.text.*text, Durability::Unsynced))
        return error;
    return listFolder(input).empty()
               ? Error::success()
               : harvest({input}, output, jobs).takeError();
  };
  std::string old = joinPath(scratch, "seeds");
  if (Error error = harvestSide("before", &PatchedText::before, old);
      error || (error = harvestSide("after", &PatchedText::after, folder)))
    return error;
  // Seeds are named by their contents.
  for (StringRef seed : llvm::cantFail(listFiles(old)))
    std::ignore = fs::remove(folder + seed.drop_front(old.size()));
  return Error::success();
}

} // namespace mlirfuzz
