#include "mlirfuzz/Campaign/Batch.h"

#include "mlirfuzz/Campaign/Corpus.h"
#include "mlirfuzz/Campaign/QueueTriage.h"
#include "mlirfuzz/Case/Intake.h"
#include "mlirfuzz/Support/Fields.h"
#include "mlirfuzz/Support/Text.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

namespace json = llvm::json;

namespace mlirfuzz {

static constexpr auto fields = [](auto &entry, auto visit) {
  visit("input", entry.input);
  visit("id", entry.id);
  visit("result", entry.result);
};

// NOLINTBEGIN(misc-use-internal-linkage): llvm::json finds these by lookup.
json::Value toJSON(const InputResult &entry) {
  return fieldsToJSON(entry, fields);
}

bool fromJSON(const json::Value &value, InputResult &out, json::Path path) {
  return fieldsFromJSON(value, out, path, fields);
}
// NOLINTEND(misc-use-internal-linkage)

static Expected<std::string>
triageFile(Triager &triager, StringRef file,
           const std::optional<Pipeline> &pipeline) {
  std::vector<InputResult> results;
  for (Input &input : readInputs(file, pipeline)) {
    Triager::Verdict verdict{"", "not run: " + printable(input.problem)};
    if (input.testCase)
      if (Error error = triager.admit(*input.testCase, {input.label, "", 0})
                            .moveInto(verdict))
        return error;
    results.push_back({input.label, verdict.id, verdict.summary});
  }
  return llvm::formatv("{0}", json::Value(results)).str();
}

/// Adds `results` to the index, and counts a hit for each that is new there.
static Error record(const Folder &folder, ArrayRef<InputResult> results) {
  std::vector<InputResult> index;
  if (llvm::sys::fs::exists(folder.inputIndex()))
    if (Error error = readJSON(folder.inputIndex(), index))
      return error;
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

Expected<std::vector<InputResult>>
triageFiles(const Folder &folder, ArrayRef<std::string> paths,
            const std::optional<Pipeline> &pipeline,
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
                                  paths.empty() ? HUGE_VAL : 0))
      return error;
  auto answers = mapWithTriagers(
      folder, options, earlier.size() + files->size(),
      [&](Triager &triager, size_t index) -> Expected<std::string> {
        if (index >= earlier.size())
          return triageFile(triager, (*files)[index - earlier.size()],
                            pipeline);
        if (Error error = triager.recheck(earlier[index]))
          return error;
        return "[]";
      });
  if (!answers)
    return answers.takeError();
  std::vector<InputResult> results;
  for (const std::string &answer : *answers)
    llvm::append_range(
        results, llvm::cantFail(json::parse<std::vector<InputResult>>(answer)));
  if (Error error = record(folder, results))
    return error;
  return results;
}

} // namespace mlirfuzz
