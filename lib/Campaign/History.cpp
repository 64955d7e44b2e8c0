#include "mlirfuzz/Campaign/History.h"

#include "mlirfuzz/Support/Fields.h"

#include "llvm/Support/FileSystem.h"

namespace json = llvm::json;

namespace mlirfuzz {

/// Enough for a plot.
static constexpr size_t kSamples = 250;

static constexpr auto fields = [](auto &sample, auto visit) {
  visit("seconds", sample.seconds);
  visit("inputs", sample.inputs);
  visit("edges", sample.edges);
  visit("findings", sample.findings);
};

json::Value toJSON(const Sample &sample) {
  return fieldsToJSON(sample, fields);
}

bool fromJSON(const json::Value &value, Sample &out, json::Path path) {
  return fieldsFromJSON(value, out, path, fields);
}

Expected<History> History::load(const Folder &folder) {
  History history;
  history.path = folder.history();
  if (llvm::sys::fs::exists(history.path))
    if (Error error = readJSON(history.path, history.samples))
      return error;
  if (!history.samples.empty())
    history.before = history.samples.back();
  return history;
}

Error History::add(Sample sample) {
  sample.seconds += before.seconds;
  sample.inputs += before.inputs;
  double last = -HUGE_VAL;
  llvm::erase_if(samples, [&](const Sample &old) {
    if (old.seconds < last + sample.seconds / kSamples)
      return true;
    last = old.seconds;
    return false;
  });
  samples.push_back(sample);
  return writeJSON(path, samples);
}

} // namespace mlirfuzz
