#include "mlirfuzz/Harness/SharedCorpus.h"

#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Process.h"

#include "llvm/Support/SHA1.h"
#include "llvm/Support/xxhash.h"

namespace mlirfuzz {

Error SharedCorpus::add(StringRef input) {
  // As libFuzzer names its files.
  std::string path = joinPath(
      folder, llvm::toHex(llvm::SHA1::hash(llvm::arrayRefFromStringRef(input)),
                          /*LowerCase=*/true));
  return seen->insert(llvm::xxh3_64bits(path))
             ? writeFile(path, input, Durability::Unsynced)
             : Error::success();
}

std::string SharedCorpus::takeForeign() {
  if (waiting.empty() && now() > nextLook) {
    nextLook = now() + 20;
    for (std::string &path : listFolder(folder))
      if (seen->insert(llvm::xxh3_64bits(path)))
        waiting.push_back(std::move(path));
  }
  if (waiting.empty())
    return "";
  // libFuzzer deletes an input when it finds a shorter one like it.
  std::string input =
      llvm::expectedToOptional(readFile(waiting.back())).value_or("");
  waiting.pop_back();
  return input;
}

} // namespace mlirfuzz
