#include "mlirfuzz/Triage/Oddity.h"

#include "llvm/ADT/STLExtras.h"

#include <utility>

namespace mlirfuzz {

ArrayRef<OddityInfo> allOddities() {
  static constexpr OddityInfo oddities[] = {
#define ODDITY(ID, NAME, LEVEL, PHRASE)                                        \
  {Oddity::ID, NAME, OddityInfo::LEVEL, PHRASE},
#include "mlirfuzz/Triage/Oddities.def"
  };
  return oddities;
}

const OddityInfo &infoOf(Oddity oddity) {
  return allOddities()[std::to_underlying(oddity)];
}

SmallVector<const OddityInfo *> odditiesNamed(ArrayRef<std::string> names) {
  SmallVector<const OddityInfo *> oddities;
  for (const OddityInfo &info : allOddities())
    if (llvm::is_contained(names, info.name))
      oddities.push_back(&info);
  return oddities;
}

std::string describeTrigger(ArrayRef<std::string> oddities) {
  std::string text;
  SmallVector<const OddityInfo *> infos = odditiesNamed(oddities);
  for (const OddityInfo *info : infos) {
    text += text.empty() ? "needs " : info == infos.back() ? " and " : ", ";
    text += info->phrase;
  }
  return text;
}

} // namespace mlirfuzz
