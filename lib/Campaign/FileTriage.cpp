#include "mlirfuzz/Campaign/FileTriage.h"

#include "mlirfuzz/Campaign/Corpus.h"
#include "mlirfuzz/Campaign/QueueTriage.h"
#include "mlirfuzz/Engine/Target.h"
#include "mlirfuzz/Intake/InputFiles.h"
#include "mlirfuzz/Support/Text.h"

#include "llvm/Support/FileSystem.h"

#include <cmath>

namespace mlirfuzz {

static Expected<std::vector<InputResult>>
triageFile(Triager &triager, StringRef file, const std::optional<Step> &given) {
  std::vector<InputResult> results;
  for (const Input &input : readCrashFile(file, given)) {
    ChainReplay chain = replayChain(input, triager.getReplayer());
    Expected<Admission> admission = triager.admit(chain, {input.label});
    if (!admission)
      return admission.takeError();
    results.push_back({input.label, admission->id, admission->summary,
                       chain.whatRan(file), admission->hasRun});
  }
  return results;
}

/// Adds `results` to the index, and counts a hit for each that is new there.
static Error record(const Folder &folder, ArrayRef<InputResult> results) {
  std::vector<InputResult> index;
  if (llvm::sys::fs::exists(folder.inputIndex()))
    if (Error error = readJSON(folder.inputIndex(), index)) {
      reportDamage(std::move(error), "it starts afresh, so inputs that are "
                                     "triaged again count a hit again");
      index.clear();
    }
  llvm::StringMap<size_t> positions;
  for (auto [position, entry] : llvm::enumerate(index))
    positions[entry.input] = position;
  llvm::StringMap<int64_t> hits;
  for (const InputResult &result : results) {
    auto [position, isNew] = positions.try_emplace(result.input, index.size());
    InputResult &entry = isNew ? index.emplace_back() : index[position->second];
    if (!result.id.empty() && entry.id != result.id)
      ++hits[result.id];
    entry = result;
  }
  if (Error error = folder.store().addHits(hits))
    return error;
  return writeJSON(folder.inputIndex(), index);
}

Expected<FileTriage> triageFiles(const Folder &folder,
                                 ArrayRef<std::string> paths,
                                 const std::optional<Step> &given,
                                 const TriageOptions &options) {
  std::vector<std::string> others, earlier;
  for (const std::string &path : paths) {
    if (!Folder::isCampaign(path)) {
      others.push_back(path);
      continue;
    }
    Expected<Folder> other = Folder::open(path);
    if (Error error = other ? mergeFindings(folder, *other) : other.takeError())
      return error;
  }
  if (others.size() < paths.size() || paths.empty())
    earlier = folder.store().ids();
  Expected<std::vector<std::string>> files = findInputFiles(others);
  if (!files)
    return files.takeError();
  // The folder may lie inside one of the paths, and then holds no inputs.
  llvm::SmallString<128> own, real;
  std::ignore = llvm::sys::fs::real_path(folder.path(), own);
  own += "/";
  auto isInside = [&](const std::string &path) {
    return !llvm::sys::fs::real_path(path, real) && real.starts_with(own);
  };
  if (llvm::none_of(others, isInside))
    llvm::erase_if(*files, isInside);

  // A campaign may have left faults that await their replay. Its suspected
  // hangs take minutes, which whoever brings other files has not asked for.
  if (!listFolder(folder.queue()).empty())
    if (Error error = triageQueue(folder, options, Phase::Ending, now(),
                                  {HUGE_VAL, paths.empty() ? HUGE_VAL : 0}))
      return error;
  auto rechecks =
      mapWithTriagers<Recheck>(folder, options, earlier.size(), "Rechecking",
                               [&](Triager &triager, size_t index) {
                                 return triager.recheck(earlier[index]);
                               });
  if (!rechecks)
    return rechecks.takeError();
  auto results = mapWithTriagers<std::vector<InputResult>>(
      folder, options, files->size(), "Replaying files",
      [&](Triager &triager, size_t index) {
        return triageFile(triager, (*files)[index], given);
      });
  if (!results)
    return results.takeError();
  FileTriage triage;
  for (auto [id, recheck] : llvm::zip(earlier, *rechecks))
    triage.rechecks[id] = recheck;
  for (const std::vector<InputResult> &ofFile : *results)
    llvm::append_range(triage.inputs, ofFile);
  if (Error error = record(folder, triage.inputs))
    return error;
  return triage;
}

} // namespace mlirfuzz
