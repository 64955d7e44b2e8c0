#include "mlirfuzz/Report/Log.h"

#include "mlirfuzz/Internals/Wording.h"
#include "mlirfuzz/Symbols/Frame.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace mlirfuzz {

static std::string shortPath(StringRef path) {
  std::string portable = portablePath(path);
  StringRef file = withinRepository(portable);
  if (!file.starts_with("/"))
    return file.str();
  // What lies outside any repository is known by its last folders.
  for (StringRef folder : {"/include/", "/lib/"})
    if (size_t at = file.rfind(folder); at != StringRef::npos)
      return file.substr(at + 1).str();
  return file.rsplit('/').second.str();
}

std::string withoutLocalPaths(StringRef text) {
  static const llvm::Regex path(
      "(^|[[:space:](`'\"])(/[^[:space:]:()`'\"]*/[^[:space:]:()`'\"]+)");
  std::string result;
  SmallVector<StringRef> match;
  while (text.contains('/') && path.match(text, &match)) {
    size_t start = match[2].data() - text.data();
    result += text.take_front(start).str() + shortPath(match[2]);
    text = text.drop_front(start + match[2].size());
  }
  return result + text.str();
}

std::string tidyLog(StringRef log) {
  std::string text;
  StringRef previous;
  bool isInPassManager = false;
  for (StringRef line : llvm::split(log.rtrim('\n'), '\n')) {
    StringRef function =
        line.starts_with("  #")
            ? line.drop_front(3).split(' ').second.rsplit(' ').first
            : "";
    isInPassManager =
        !function.empty() && (isInPassManager || isPassManager(function));
    if (!isInPassManager &&
        (std::exchange(previous, function) != function || function.empty()))
      text += (line.contains(" /") || line.starts_with("/")
                   ? withoutLocalPaths(line)
                   : line.str()) +
              "\n";
  }
  return log.empty() ? "" : text;
}

} // namespace mlirfuzz
