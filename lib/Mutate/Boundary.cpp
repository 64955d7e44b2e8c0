#include "mlirfuzz/Mutate/Mutator.h"

namespace mlirfuzz {

int64_t boundaryInteger(Random &random, int64_t near) {
  auto wrapped = static_cast<uint64_t>(near);
  switch (random.below(10)) {
  case 0:
  case 1:
    return 0;
  case 2:
    return -1;
  case 3:
    return 1;
  case 4:
  case 5:
    return random.between(-2, 9);
  case 6:
  case 7:
    return static_cast<int64_t>(random.pick(
        {wrapped + 1, wrapped - 1, wrapped * 2, wrapped / 2, -wrapped}));
  case 8:
    return random.pick<int64_t>({INT64_MIN, INT64_MIN, INT64_MIN + 1, INT64_MAX,
                                 INT32_MIN, INT32_MAX, UINT32_MAX});
  default:
    return (int64_t(1) << random.pick({3, 4, 5, 6, 7, 8, 16, 31, 32, 62})) +
           random.between(-1, 1);
  }
}

} // namespace mlirfuzz
