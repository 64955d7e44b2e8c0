#include "mlirfuzz/Intake/InputFiles.h"

#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Text.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace mlirfuzz {

static std::string findingFileBeside(StringRef file) {
  return joinPath(path::parent_path(file), "finding.json");
}

std::optional<std::string> findingRecordOf(StringRef file) {
  std::string record = findingFileBeside(file);
  bool isCase = llvm::is_contained({"original", "reduced"}, path::stem(file));
  return isCase && fs::exists(record) ? std::optional(record) : std::nullopt;
}

bool isArtifact(StringRef file) {
  static const llvm::Regex name(
      "^((crash|timeout|oom|leak|slow-unit|minimized-from)-)?[0-9a-f]{40}$|"
      "^id(:[0-9]+(,|$)|_[0-9]{6}(,|[^.]*$))|^clusterfuzz-testcase-.*-[0-9]+$");
  return name.match(path::filename(file)) || findingRecordOf(file);
}

std::string cleanText(StringRef bytes) {
  std::string text;
  ArrayRef<char> raw(bytes.data(), bytes.size());
  if (!llvm::hasUTF16ByteOrderMark(raw) ||
      !llvm::convertUTF16ToUTF8String(raw, text))
    text = bytes.str();
  static constexpr std::pair<llvm::StringLiteral, llvm::StringLiteral> table[] =
      {{"\r\n", "\n"},  {"\r", "\n"},    {"\uFEFF", ""}, {"\u200B", ""},
       {"\u00A0", " "}, {"\u202F", " "}, {"\u2007", " "}};
  for (auto [from, to] : table)
    if (StringRef(text).contains(from))
      text = replaceAll(text, from, to);
  // In a one-byte encoding such as Windows-1252, this is the no-break space.
  if (!llvm::json::isUTF8(text))
    llvm::replace(text, '\xa0', ' ');
  return text;
}

Expected<std::string> readInputFile(StringRef file) {
  fs::file_status status;
  if (std::error_code code = fs::status(file, status))
    return llvm::errorCodeToError(code);
  if (fs::is_directory(status))
    return createStringError(
        "it is a folder; `mlirfuzz triage` reads one if you name it");
  if (!fs::is_regular_file(status))
    return createStringError("not a regular file");
  if (status.getSize() > kMaxInputBytes)
    return createStringError("refused: larger than " +
                             Twine(kMaxInputBytes >> 20) + " MiB");
  Expected<std::string> bytes = readFile(file);
  if (bytes && bytes->empty())
    return createStringError("the file is empty");
  return bytes;
}

/// Whether `file`, found in the folder `root`, is a fuzzer's bookkeeping.
static bool isBookkeeping(StringRef file, StringRef root,
                          llvm::StringMap<bool> &isAFLFolder) {
  StringRef folder = path::parent_path(file);
  if (fs::exists(findingFileBeside(file)))
    return path::stem(file) != "original";
  // On each resume, AFL++ moves these to a name with the date.
  if (llvm::is_contained({"crashes", "hangs"},
                         path::filename(folder).split('.').first))
    return path::filename(file) == "README.txt";
  for (; folder.size() >= root.rtrim('/').size() && !folder.empty();
       folder = path::parent_path(folder)) {
    auto [entry, isNew] = isAFLFolder.try_emplace(folder);
    if (isNew)
      entry->second = fs::exists(joinPath(folder, "fuzzer_stats")) ||
                      fs::exists(joinPath(folder, "fuzzer_setup"));
    if (entry->second)
      return true;
  }
  return false;
}

Expected<std::vector<std::string>> findInputFiles(ArrayRef<std::string> paths) {
  std::vector<std::string> found;
  llvm::StringMap<bool> isAFLFolder;
  for (const std::string &root : paths) {
    Expected<std::vector<std::string>> files = listFiles(root, Hidden::List);
    if (!files)
      return files.takeError();
    for (std::string &file : *files)
      if (file == root || !isBookkeeping(file, root, isAFLFolder))
        found.push_back(std::move(file));
  }
  return found;
}

} // namespace mlirfuzz
