#include "mlirfuzz/Symbols/Source.h"

#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Installation.h"
#include "mlirfuzz/Support/Text.h"
#include "mlirfuzz/Symbols/Frame.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace mlirfuzz {

namespace path = llvm::sys::path;

StringRef mlirVersion() {
  static const std::string text =
      exitOnError(readFile(installedPath("share/mlirfuzz/revision.txt")));
  return StringRef(text).rtrim('\n');
}

bool fuzzesMain() {
  return fuzzesUpstream() && mlirVersion().starts_with("main");
}

static std::string readSource(StringRef file) {
  std::string tree = installedPath("share/mlirfuzz/source");
  SmallVector<std::string> paths = {
      file.starts_with("/") ? file.str() : joinPath(tree, file)};
  // A build tree of MLIR has only the generated headers.
  if (file.consume_front("include/"))
    paths = {joinPath(MLIRFUZZ_INCLUDE_DIR, file),
             joinPath(tree, "mlir/include", file)};
  for (const std::string &path : paths)
    if (auto text = llvm::expectedToOptional(readFile(path)))
      return *text;
  return "";
}

std::string sourceExcerpt(StringRef file, unsigned line) {
  std::string source = line ? readSource(file) : "", excerpt;
  unsigned number = 0;
  for (StringRef text : llvm::split(source, '\n')) {
    ++number;
    if (number + 6 >= line && number <= line + 3 && !source.empty())
      excerpt += llvm::formatv("{0}{1,5} | {2}\n", number == line ? '>' : ' ',
                               number, text);
  }
  return printable(excerpt);
}

StringRef markedLineOf(StringRef excerpt) {
  return excerpt.split("\n>").second.split('|').second.split('\n').first.trim();
}

static std::string normalized(StringRef file) {
  llvm::SmallString<128> path(file);
  llvm::sys::path::remove_dots(path, /*remove_dot_dot=*/true);
  return portablePath(path);
}

const llvm::StringSet<> &instrumentedSources() {
  static const llvm::StringSet<> sources = [] {
    llvm::StringSet<> all;
    std::string list =
        exitOnError(readFile(installedPath("share/mlirfuzz/instrumented.txt")));
    for (StringRef line : llvm::split(StringRef(list).trim(), '\n'))
      all.insert(normalized(line));
    return all;
  }();
  return sources;
}

bool isInstrumentedSource(StringRef file) {
  const llvm::StringSet<> &sources = instrumentedSources();
  if (!file.starts_with("/") || llvm::sys::fs::exists(file))
    return sources.contains(normalized(file));
  // A project's file that is gone has moved with its checkout.
  std::string tail = "/" + joinPath(path::filename(path::parent_path(file)),
                                    path::filename(file));
  return llvm::any_of(sources.keys(), [&](StringRef source) {
    return source.starts_with("/") && source.ends_with(tail);
  });
}

} // namespace mlirfuzz
