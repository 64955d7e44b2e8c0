#include "mlirfuzz/Engine/QueueName.h"

#include <unistd.h>

namespace mlirfuzz {

static constexpr llvm::StringLiteral kFault = "fault", kSlow = "slow";

std::string QueueName::keyName() const {
  return target + "." + llvm::utohexstr(key.whole(), /*LowerCase=*/true, 16);
}

std::string QueueName::str() const {
  return llvm::join_items(".", isSlow ? kSlow : kFault, keyName(),
                          std::to_string(getpid()), std::to_string(hits));
}

std::optional<QueueName> QueueName::parse(StringRef name) {
  SmallVector<StringRef> parts;
  name.split(parts, '.');
  uint64_t key = 0;
  int64_t hits = 0;
  if (parts.size() != 5 || (parts[0] != kFault && parts[0] != kSlow) ||
      parts[2].getAsInteger(16, key) || parts[4].getAsInteger(10, hits))
    return std::nullopt;
  return QueueName{parts[0] == kSlow, parts[1].str(), FaultKey::fromWhole(key),
                   hits};
}

} // namespace mlirfuzz
