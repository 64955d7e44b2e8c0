#include "mlirfuzz/Engine/EdgeMap.h"

#include "mlirfuzz/Engine/Coverage.h"
#include "mlirfuzz/Support/Files.h"

namespace fs = llvm::sys::fs;

namespace mlirfuzz {

std::optional<std::string> EdgeMap::read(StringRef path) {
  std::optional<std::string> bytes = llvm::expectedToOptional(readFile(path));
  return bytes && bytes->size() == coverageCounters().size() ? bytes
                                                             : std::nullopt;
}

Error EdgeMap::merge(StringRef path, StringRef reached) {
  std::string bytes =
      read(path).value_or(std::string(coverageCounters().size(), '\0'));
  for (auto [ours, theirs] : llvm::zip(bytes, reached))
    ours = std::max(ours, theirs);
  return writeFile(path, bytes);
}

Expected<EdgeMap> EdgeMap::open(StringRef path) {
  if (!read(path))
    return createStringError(
        "this harness and mlirfuzz are not of one build; build both again");
  Expected<fs::file_t> file =
      fs::openNativeFileForReadWrite(path, fs::CD_OpenExisting, fs::OF_None);
  if (!file)
    return llvm::createFileError(path, file.takeError());
  EdgeMap map;
  std::error_code code;
  map.region = fs::mapped_file_region(*file, fs::mapped_file_region::readwrite,
                                      coverageCounters().size(), 0, code);
  std::ignore = fs::closeFile(*file);
  if (code)
    return llvm::createFileError(path, code);
  return map;
}

} // namespace mlirfuzz
