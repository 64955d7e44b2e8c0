// How the mutator library inside afl-fuzz asks the twin for a mutant.
//
// The library makes a packet socket, and the twin inherits one end. A request
// is a MutationRequest and then the parent. The reply is one byte and then the
// mutant, which may be empty.

#ifndef MLIRFUZZ_LIB_HARNESS_AFLCHANNEL_H
#define MLIRFUZZ_LIB_HARNESS_AFLCHANNEL_H

#include <cstddef>
#include <cstdint>

namespace mlirfuzz {

/// The environment variable that has the twin's descriptor.
inline constexpr const char *kChannelVariable = "MLIRFUZZ_AFL_CHANNEL";

inline constexpr size_t kMaxPacket = 1 << 16;

struct MutationRequest {
  uint64_t seed;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_LIB_HARNESS_AFLCHANNEL_H
