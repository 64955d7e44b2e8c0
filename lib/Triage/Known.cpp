#include "mlirfuzz/Triage/Known.h"

#include "mlirfuzz/Case/Intake.h"
#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Text.h"

namespace mlirfuzz {

Error KnownFindings::read(StringRef path) {
  Expected<std::string> bytes = readFile(path);
  if (!bytes)
    return bytes.takeError();
  std::string text = cleanText(*bytes);
  unsigned number = 0;
  for (StringRef line : llvm::split(text, '\n')) {
    ++number;
    SmallVector<StringRef> words;
    llvm::SplitString(line, words);
    words.erase(
        llvm::find_if(words,
                      [](StringRef word) { return word.starts_with("#"); }),
        words.end());
    if (words.empty())
      continue;
    StringRef status = words.size() > 1 ? words[1] : "duplicate";
    if (words[0].size() != 12 || !llvm::all_of(words[0], llvm::isHexDigit) ||
        words.size() > 3 || !llvm::is_contained(userStatuses(), status))
      return createStringError(
          path + ":" + Twine(number) +
          ": expected 'ID [STATUS [URL]]', as `mlirfuzz list "
          "--signatures` writes it");
    entries[words[0].lower()] = {status.str(),
                                 words.size() > 2 ? printable(words[2]) : ""};
  }
  return Error::success();
}

void KnownFindings::apply(Finding &finding) const {
  auto found = entries.find(finding.id);
  if (found == entries.end() || finding.status != "new")
    return;
  // It has just been seen, so a fix has not held.
  finding.status =
      found->second.first == "fixed" ? "returned" : found->second.first;
  finding.url = found->second.second;
}

std::string KnownFindings::format(const Finding &finding) {
  bool keepsStatus =
      !finding.isOpen() && llvm::is_contained(userStatuses(), finding.status);
  return finding.id + " " + (keepsStatus ? finding.status : "duplicate") +
         (finding.url.empty() ? "" : " " + finding.url) + " # " + finding.title;
}

} // namespace mlirfuzz
