#include "mlirfuzz/Case/Safety.h"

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

Error checkSafe(const Pipeline &pipeline, StringRef body) {
  for (const PassStep &step : pipeline.steps) {
    if (isUnsafePass(step.name))
      return refuse("'" + step.name + "'");
    for (StringRef option : step.options) {
      // A value may be a pipeline, with options of its own.
      SmallVector<StringRef> words;
      llvm::SplitString(option, words, " {}(),'\"");
      for (StringRef word : words)
        if (isUnsafePass(word) ||
            (word.contains('=') && isUnsafeOption(word.split('=').first)))
          return refuse("'" + word + "' in the options of " + step.name);
    }
    // A script names passes in strings, where escapes could hide a name.
    if (StringRef(step.name + step.optionText())
            .contains("transform-interpreter") &&
        (isUnsafePass(body) ||
         (detectFormat(body) == Format::Text && body.contains('\\'))))
      return refuse("transform-interpreter on this script");
  }
  return Error::success();
}

bool isTestPass(StringRef name) {
  return llvm::is_contained(llvm::split(name, '-'), "test");
}

} // namespace mlirfuzz
