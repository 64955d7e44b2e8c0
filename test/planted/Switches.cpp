// The environment variables that stand in for a newer version.

#include "Planted.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <cstdlib>

static bool isListed(const char *variable, llvm::StringRef name) {
  const char *list = std::getenv(variable);
  return list && llvm::is_contained(llvm::split(list, ','), name);
}

bool planted::isFixed(llvm::StringRef fault) {
  return isListed("PLANTED_FIXED", fault);
}

bool planted::isRejected(llvm::StringRef op) {
  return isListed("PLANTED_REJECT", op);
}
