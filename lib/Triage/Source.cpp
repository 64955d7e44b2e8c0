#include "mlirfuzz/Triage/Source.h"

#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Text.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace mlirfuzz {

StringRef mlirVersion() { return LLVM_VERSION_STRING; }

static std::string readSource(StringRef file) {
  std::string root = file.consume_front("include/")
                         ? MLIRFUZZ_INCLUDE_DIR
                         : installedPath("share/mlirfuzz/source");
  return llvm::expectedToOptional(readFile(file.starts_with("/")
                                               ? file.str()
                                               : joinPath(root, file)))
      .value_or("");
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

bool isInstrumented(StringRef file, StringRef function) {
  static const std::string list =
      llvm::expectedToOptional(
          readFile(installedPath("share/mlirfuzz/instrumented.txt")))
          .value_or("");
  if (file.ends_with(".cpp"))
    return StringRef(list).contains(
        ("/" + llvm::sys::path::filename(file) + "\n").str());
  // Generated code and headers are compiled with the library of their folder.
  if (file.consume_front("include/mlir/") || file.consume_front("mlir/lib/"))
    return StringRef(list).contains(
        ("mlir/lib/" + llvm::sys::path::parent_path(file)).str());
  // Otherwise look for the definitions of the function's class.
  StringRef scope = function.rsplit("::").first;
  std::string name = (scope.substr(scope.rfind(':') + 1) + "::").str();
  return scope != function &&
         llvm::any_of(llvm::split(list, '\n'), [&](StringRef path) {
           std::string source = readSource(path);
           return StringRef(source).contains(" " + name) ||
                  StringRef(source).contains(
                      "::" + name + function.rsplit("::").second.str());
         });
}

} // namespace mlirfuzz
