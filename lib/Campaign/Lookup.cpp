#include "mlirfuzz/Campaign/Lookup.h"

#include "mlirfuzz/Support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace mlirfuzz {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

static Expected<FindingPlace> findIn(ArrayRef<std::string> roots,
                                     StringRef start) {
  std::vector<FindingPlace> places;
  for (const std::string &root : roots)
    for (const std::string &id : Store(root).ids())
      if (StringRef(id).starts_with(start))
        places.push_back({root, id});
  if (places.size() == 1)
    return places[0];
  if (!places.empty() && places.front().root != places.back().root)
    return createStringError("'" + start + "' is in " + places.front().root +
                             " and in " + places.back().root +
                             "; give the campaign folder before the id");
  return createStringError(
      "'" + printable(start) +
      "' is not the start of exactly one id; see `mlirfuzz list --all`");
}

Expected<FindingPlace> findById(StringRef root, StringRef start) {
  if (Error error = Folder::open(root).takeError())
    return error;
  return findIn(root.str(), start);
}

bool namesFinding(StringRef word) {
  if (fs::exists(word))
    return fs::exists(joinPath(word, "finding.json"));
  return word.size() >= 4 && llvm::all_of(word, llvm::isHexDigit);
}

Expected<FindingPlace> findNamed(StringRef word) {
  if (llvm::SmallString<128> folder; !fs::real_path(word, folder))
    return findById(path::parent_path(path::parent_path(folder)),
                    path::filename(folder));
  std::vector<std::string> roots = listFolder(".");
  roots.emplace_back(".");
  llvm::erase_if(roots, std::not_fn(Folder::isCampaign));
  if (roots.empty())
    return createStringError("there is no file '" + word +
                             "', and no campaign folder here to look for that "
                             "id in; give the folder before the id");
  return findIn(roots, word);
}

} // namespace mlirfuzz
