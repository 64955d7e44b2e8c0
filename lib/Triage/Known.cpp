#include "mlirfuzz/Triage/Known.h"

#include "mlirfuzz/Case/Intake.h"
#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Text.h"
#include "mlirfuzz/Triage/Store.h"

#include "llvm/Support/FileSystem.h"

namespace mlirfuzz {

bool isExcuse(StringRef status) {
  return llvm::is_contained({"reported", "duplicate", "ignored"}, status);
}

static Expected<std::string> readSignatures(StringRef path) {
  std::string folder = joinPath(path, "findings"), text;
  if (!llvm::sys::fs::is_directory(folder))
    return readFile(path);
  Expected<std::vector<Finding>> findings = Store(folder).loadAll();
  if (!findings)
    return findings.takeError();
  for (const Finding &finding : *findings)
    text += KnownFindings::format(finding) + "\n";
  return text;
}

Expected<KnownFindings> KnownFindings::read(ArrayRef<std::string> paths) {
  KnownFindings known;
  for (const std::string &path : paths) {
    Expected<std::string> text = readSignatures(path);
    if (Error error =
            text ? known.parse(cleanText(*text), path) : text.takeError())
      return error;
  }
  return known;
}

bool KnownFindings::excuses(StringRef id) const {
  return isExcuse(entries.lookup(id).first);
}

Error KnownFindings::parse(StringRef text, StringRef path) {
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
