#include "mlirfuzz/Campaign/PatchedBuilds.h"

#include "mlirfuzz/Campaign/Change.h"
#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Installation.h"
#include "mlirfuzz/Symbols/Source.h"
#include "mlirfuzz/Triage/Twin.h"

#include "llvm/Support/Path.h"

#include <map>
#include <set>

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace mlirfuzz {

static constexpr llvm::StringLiteral kWayOn =
    "Build MLIR and mlirfuzz with and without the patch, and use `mlirfuzz run "
    "--baseline`; see docs/patches.md";

/// Whether code that stays as it is was compiled from `file`.
static bool isBuiltIn(StringRef file) {
  for (StringRef folder : {"mlir/include/", "mlir/lib/", "mlir/test/lib/",
                           "llvm/include/", "llvm/lib/"})
    if (file.starts_with(folder))
      return path::filename(file) != "CMakeLists.txt";
  return false;
}

using Files = std::map<std::string, PatchedText>;

static Expected<Files> patchSources(StringRef diff, StringRef tree,
                                    Presume presume) {
  Files files;
  for (const FilePatch &patch : llvm::cantFail(parseDiff(diff))) {
    std::string file =
        pathInLLVM(patch.oldPath.empty() ? patch.newPath : patch.oldPath);
    if (llvm::is_contained(llvm::split(file, '/'), ".."))
      return createStringError("the path " + file +
                               " leads out of the source tree");
    if (!isLibrarySource(file) && isBuiltIn(file) && patch.changesCode())
      return createStringError(
          "the patch changes " + file +
          ", and the installed MLIR was compiled with that as it is. " +
          kWayOn);
    if (!isLibrarySource(file) || patch.newPath.empty())
      continue;
    std::string onDisk = joinPath(tree, file);
    Expected<std::string> text = fs::exists(onDisk) ? readFile(onDisk)
                                 : patch.oldPath.empty()
                                     ? Expected<std::string>("")
                                     : createStringError("there is no " + file);
    if (Error error =
            text ? applyPatch(patch, *text, presume).moveInto(files[file])
                 : text.takeError())
      return createStringError(
          "the patch does not apply to MLIR " + mlirVersion() + ": " +
          toString(std::move(error)) +
          ". Rebase it, or build on its MLIR; see docs/versions.md");
  }
  if (files.empty())
    return createStringError(
        "the patch changes no C++ under mlir/lib/, so there is nothing to "
        "test. For a project's own code, use `mlirfuzz run --baseline`; see "
        "docs/continuous.md");
  return files;
}

/// Adds the files that include one of `files`, directly or not.
static void addIncluders(std::set<std::string> &files, StringRef tree) {
  std::vector<std::string> headers;
  llvm::copy_if(files, std::back_inserter(headers),
                [](StringRef file) { return !file.ends_with(".cpp"); });
  if (headers.empty())
    return;
  std::multimap<std::string, std::string> includers;
  for (StringRef folder : {"mlir/lib", "mlir/test/lib"})
    for (StringRef onDisk :
         llvm::expectedToOptional(listFiles(joinPath(tree, folder)))
             .value_or(std::vector<std::string>())) {
      std::string text =
          llvm::expectedToOptional(readFile(onDisk)).value_or("");
      StringRef file = onDisk.drop_front(tree.size()).ltrim('/');
      for (StringRef rest :
           llvm::drop_begin(llvm::split(text, "\n#include \""))) {
        // The library's folder, which may be one further up, is searched too.
        for (StringRef from : {path::parent_path(file),
                               path::parent_path(path::parent_path(file))}) {
          llvm::SmallString<128> header(joinPath(from, rest.split('"').first));
          path::remove_dots(header, /*remove_dot_dot=*/true);
          includers.emplace(header.str(), file);
        }
      }
    }
  while (!headers.empty()) {
    auto [first, last] = includers.equal_range(headers.back());
    headers.pop_back();
    for (const auto &[header, file] : llvm::make_range(first, last))
      if (files.insert(file).second)
        headers.push_back(file);
  }
}

/// The sources to compile for `files`.
static std::set<std::string> sourcesFor(const Files &files, StringRef tree) {
  std::set<std::string> sources(std::from_range, llvm::make_first_range(files));
  addIncluders(sources, tree);
  std::erase_if(sources,
                [](StringRef file) { return !file.ends_with(".cpp"); });
  // With assertions, its extensions need symbols that only assertions give it.
  std::string transform = "mlir/lib/Dialect/Transform/IR/TransformDialect.cpp";
  if (!isInstrumentedSource(transform) && llvm::any_of(files, [](auto &entry) {
        return StringRef(entry.second.after)
                   .contains("TransformDialectExtension") ||
               StringRef(entry.second.after).contains("registerTransformOps");
      }))
    sources.insert(transform);
  return sources;
}

/// Claims the twin for one side of the patch, and tells patch.sh what goes in.
static Expected<std::string> prepareTwin(const Files &files,
                                         std::set<std::string> sources,
                                         StringRef tree,
                                         std::string PatchedText::*side) {
  std::string key =
      tree.str() + (side == &PatchedText::after ? " with " : " without ");
  for (const auto &[file, text] : files) {
    key += file + "\n" + text.*side;
    if ((text.*side).empty())
      sources.erase(file);
  }
  std::string list = llvm::join(sources, "\n") + "\n";
  Expected<std::string> twin = claimTwin(key + list);
  if (!twin || fs::exists(joinPath(*twin, "sources.txt")))
    return twin;
  for (const auto &[file, text] : files) {
    std::string copy = joinPath(*twin, "changed", file);
    if (Error error = makeFolder(path::parent_path(copy));
        error || (error = writeFile(copy, text.*side)))
      return error;
  }
  if (Error error = writeFile(joinPath(*twin, "sources.txt"), list))
    return error;
  return twin;
}

Expected<PatchedBuilds> buildPatched(StringRef diff, StringRef checkout) {
  llvm::SmallString<128> tree;
  if (fs::real_path(installedPath("share/mlirfuzz/source"), tree) &&
      (checkout.empty() || fs::real_path(checkout, tree)))
    return createStringError("this build lacks the source of MLIR " +
                             mlirVersion() +
                             ". Give a checkout of that revision in place of "
                             "the patch, with --base");
  bool isCheckout = !checkout.empty() && fs::equivalent(checkout, tree);
  Expected<Files> files = patchSources(
      diff, tree, isCheckout ? Presume::Patched : Presume::Unpatched);
  if (!files)
    return files.takeError();

  std::set<std::string> sources = sourcesFor(*files, tree);
  PatchedBuilds builds;
  if (Error error = prepareTwin(*files, sources, tree, &PatchedText::before)
                        .moveInto(builds.before);
      error ||
      (error = prepareTwin(*files, sources, tree, &PatchedText::after)
                   .moveInto(builds.after)) ||
      (error = runTwinScript("patch.sh",
                             {std::string(tree), builds.before, builds.after})))
    return error;
  return builds;
}

} // namespace mlirfuzz
