#include "mlirfuzz/Sandbox/Crash.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StableHashing.h"

#include <unwind.h>

using llvm::stable_hash_combine;

namespace mlirfuzz {

static uint64_t functionAt(uintptr_t address) {
  return reinterpret_cast<uintptr_t>(
      _Unwind_FindEnclosingFunction(reinterpret_cast<void *>(address)));
}

/// Stands for the calls that repeat, wherever in their cycle the stack ends.
static uint64_t hashOfRecursion(ArrayRef<uint64_t> frames) {
  llvm::DenseMap<uint64_t, unsigned> counts;
  uint64_t hash = 0;
  for (uint64_t frame : frames)
    if (++counts[frame] == 3)
      hash += stable_hash_combine(frame, 0);
  return hash;
}

FaultKey Crash::key() const {
  SmallVector<uint64_t, 32> frames;
  llvm::copy_if(stack.frames().drop_front(
                    std::min(framesOfRuntime(), stack.frames().size())),
                std::back_inserter(frames), isInProgram);
  auto hashOfFirst = [&](size_t count) {
    return stable_hash_combine(ArrayRef(frames).take_front(count));
  };
  Activity activity = probe.activity();
  uint64_t place = llvm::xxh3_64bits(activity.pass), detail = 0;
  if (cause == Signal || cause == Sanitizer) {
    place = stable_hash_combine(hashOfFirst(kPlaceFrames), signal, errorHash);
    detail = hashOfFirst(kDetailFrames);
  } else if (cause == StackOverflow) {
    detail = hashOfRecursion(frames);
  } else if (!frames.empty()) {
    // These strike at an arbitrary place, but within one loop.
    place += functionAt(frames[0]);
  }
  // Which op a pass is at when its time runs out is chance.
  bool isExhaustion = cause == Hang || cause == OutOfMemory;
  return {stable_hash_combine(cause, place, activity.hadValidInput()),
          isExhaustion ? llvm::xxh3_64bits(activity.form)
                       : stable_hash_combine(detail, probe.hash())};
}

} // namespace mlirfuzz
