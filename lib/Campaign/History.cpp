#include "mlirfuzz/Campaign/History.h"

#include "llvm/Support/FileSystem.h"

namespace mlirfuzz {

/// Enough for a plot.
static constexpr size_t kSamples = 250;

History History::load(const Folder &folder) {
  History history;
  history.path = folder.history();
  if (llvm::sys::fs::exists(history.path))
    if (Error error = readJSON(history.path, history.samples)) {
      reportDamage(std::move(error),
                   "the plots start afresh with the next `run`");
      history.samples.clear();
    }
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
