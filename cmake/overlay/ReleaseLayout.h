// Included ahead of every file when the installed MLIR has no assertions. The
// size of llvm::Statistic, and so of most passes, depends on NDEBUG and must
// stay as the prebuilt code expects it.

#define NDEBUG
#include "llvm/ADT/Statistic.h"
#undef NDEBUG
#include <cassert>
