#include "mlirfuzz/Triage/Known.h"

#include "mlirfuzz/Intake/InputFiles.h"
#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Text.h"
#include "mlirfuzz/Triage/Store.h"

#include "llvm/Support/FileSystem.h"

namespace mlirfuzz {

static Expected<std::string> readSignatures(StringRef path) {
  if (!llvm::sys::fs::is_directory(joinPath(path, "findings")))
    return readFile(path);
  std::string text;
  for (const Finding &finding : Store(path).loadAll())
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
    std::optional<Status> status =
        words.size() > 1 ? parseName<Status>(words[1]) : Status::Duplicate;
    if (words[0].size() != 12 || !llvm::all_of(words[0], llvm::isHexDigit) ||
        words.size() > 3 || !status || !isForUsers(*status))
      return createStringError(
          path + ":" + Twine(number) +
          ": expected 'ID [STATUS [URL]]', as `mlirfuzz list "
          "--signatures` writes it");
    entries[words[0].lower()] = {*status,
                                 words.size() > 2 ? printable(words[2]) : ""};
  }
  return Error::success();
}

void KnownFindings::apply(Finding &finding) const {
  auto found = entries.find(finding.id);
  if (found == entries.end() && excuses(finding.formerId))
    found = entries.find(finding.formerId);
  if (found == entries.end() || finding.mark.status != Status::New)
    return;
  // It has just been seen, so a fix has not held.
  Status status = found->second.first;
  finding.mark.status = status == Status::Fixed ? Status::Returned : status;
  finding.mark.url = found->second.second;
}

std::string KnownFindings::format(const Finding &finding) {
  const Mark &mark = finding.mark;
  bool keepsStatus = !finding.isOpen() && isForUsers(mark.status);
  return finding.id + " " +
         nameOf(keepsStatus ? mark.status : Status::Duplicate).str() +
         (mark.url.empty() ? "" : " " + mark.url) + " # " + finding.fault.title;
}

} // namespace mlirfuzz
