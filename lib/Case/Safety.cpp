#include "mlirfuzz/Case/Safety.h"

#include "mlirfuzz/Internals/Wording.h"
#include "mlirfuzz/Support/Text.h"

namespace mlirfuzz {

static constexpr llvm::StringLiteral kUnsafeNames[] = {
    // Passes, and the pipelines that contain them.
    "gpu-module-to-binary", "gpu-lower-to-", "sparsifier", "-runner-pipeline",
    "snapshot-op-locations", "transform-preload-library",
    // Flags of mlir-opt.
    "-plugin", "irdl-file", "-reproducer", "-actions-to", "remarks-output"};

bool isUnsafePass(StringRef name) {
  return llvm::any_of(kUnsafeNames,
                      [&](StringRef part) { return name.contains(part); });
}

bool isUnsafeOption(StringRef key) {
  static constexpr llvm::StringLiteral words[] = {
      "l",    "file",  "files", "filename", "dir",     "directory",
      "path", "paths", "cmd",   "command",  "toolkit", "plugin"};
  return llvm::any_of(llvm::split(key, '-'), [](StringRef word) {
    return llvm::is_contained(words, word);
  });
}

static Error refuse(const Twine &what) {
  return createStringError("refused: " + what +
                           " can read or write files, load plugins or start "
                           "programs; remove it from the pipeline");
}

/// The passes and options in `text`, also those inside the value of an option.
static SmallVector<StringRef> wordsOf(StringRef text) {
  SmallVector<StringRef> words;
  llvm::SplitString(text, words, " \t\r\n{}(),'\"");
  return words;
}

static bool isUnsafeWord(StringRef word) {
  return isUnsafePass(word) ||
         (word.contains('=') && isUnsafeOption(word.split('=').first));
}

static Error checkWords(StringRef text) {
  // MLIR takes quotes, braces and white space off an option's key.
  static const llvm::Regex keyEnd("[\t\r\n'\"}]+=");
  std::string plain = replaceMatches(text, keyEnd, "=");
  for (StringRef word : wordsOf(plain))
    if (isUnsafeWord(word))
      return refuse("'" + printable(word.take_front(100)) + "'");
  return Error::success();
}

Error checkSafe(const Pipeline &pipeline) {
  for (const PassStep &step : pipeline.steps)
    if (Error error = checkWords(step.name + " " + step.optionText()))
      return error;
  return Error::success();
}

Error checkSafePass(StringRef name) {
  return isUnsafePass(name) ? refuse("'" + name + "'") : Error::success();
}

Error checkSafeOption(StringRef key) {
  return isUnsafeOption(key) ? refuse("'" + key + "='") : Error::success();
}

Error refuseAttribute(StringRef name) {
  return createStringError("refused: the attribute '" + name +
                           "' makes the translation open a file; remove it");
}

/// `printed` has pipelines as MLIR prints them, with the value of each option.
static Error checkPrinted(StringRef printed) {
  // An option that is not set, or is only a switch, names nothing.
  static const llvm::Regex harmless(
      "[A-Za-z0-9_-]+=(\\{\\}|true|false)?([ }])");
  if (!errorToBool(checkWords(printed)))
    return Error::success();
  return checkWords(replaceMatches(printed, harmless, "\\2"));
}

/// `text` with each `\41` as the `A` that it stands for in a string.
static std::string unescape(StringRef text) {
  std::string plain;
  for (; !text.empty(); text = text.drop_front()) {
    uint8_t byte = text[0];
    if (byte == '\\' && text.size() > 2 &&
        llvm::tryGetHexFromNibbles(text[1], text[2], byte))
      text = text.drop_front(2);
    plain += static_cast<char>(byte);
  }
  return plain;
}

Error checkSafeForOtherProgram(const Case &testCase) {
  if (Error error = checkSafe(testCase.pipeline))
    return error;
  for (const std::string &body : {testCase.body, unescape(testCase.body)}) {
    if (std::optional<Format> format = testCase.pipeline.translation)
      if (StringRef name = infoOf(*format).unsafeAttribute;
          !name.empty() && StringRef(body).contains(name))
        return refuseAttribute(name);
    if (StringRef(body).contains(kOpThatRunsPasses) &&
        !testCase.pipeline.steps.empty())
      return createStringError(
          "refused: its transform script runs passes, and another program "
          "cannot be kept from those that touch files");
    // MLIR 16 runs a reproducer's pipeline without being asked.
    if (Error error =
            checkPrinted(StringRef(body).split(kReproducerResource).second))
      return error;
  }
  return Error::success();
}

bool isTestIR(StringRef name) {
  StringRef dialect = name.split('.').first;
  return dialect == "test" || dialect.starts_with("test_") ||
         (dialect == "transform" && name.contains(".test"));
}

bool isTestPass(StringRef name) {
  return llvm::is_contained(llvm::split(name, '-'), "test");
}

} // namespace mlirfuzz
