// The custom mutator that afl-fuzz loads. A crash in here would end afl-fuzz,
// so this has no MLIR: it has the twin mutate, which does that in its sandbox.

#include "AFLChannel.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <random>
#include <string>
#include <sys/socket.h>
#include <unistd.h>
#include <utility>

using namespace mlirfuzz;

/// A mutant is mutated further this often, as under libFuzzer.
static constexpr unsigned kChainLength = 5;
/// For each entry that it takes up, afl-fuzz culls its whole queue.
static constexpr unsigned kMutantsOfEntry = 500;

namespace {
struct Client {
  std::mt19937_64 random;
  int socket, twinSocket;
  unsigned requests, hangUps;
  size_t mutantSize;
  uint8_t reply[kMaxPacket];
};
} // namespace

[[noreturn]] static void fail(const char *what) {
  fprintf(stderr, "error: mlirfuzz's mutator %s (%s)\n", what, strerror(errno));
  exit(1);
}

// NOLINTBEGIN(readability-identifier-naming,misc-use-internal-linkage)
extern "C" {

void *afl_custom_init(void *, unsigned seed) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends))
    fail("cannot make a socket");
  // The first answer waits for the seeds to load.
  timeval patience{120, 0};
  setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof(patience));
  setenv(kChannelVariable, std::to_string(ends[1]).c_str(), 1);
  return new Client{std::mt19937_64(seed), ends[0], ends[1], 0, 0, 0, {}};
}

void afl_custom_deinit(void *client) { delete static_cast<Client *>(client); }

unsigned afl_custom_fuzz_count(void *, const uint8_t *, size_t) {
  return kMutantsOfEntry;
}

size_t afl_custom_fuzz(void *state, uint8_t *entry, size_t entrySize,
                       uint8_t **out, uint8_t *other, size_t otherSize,
                       size_t maxSize) {
  Client &client = *static_cast<Client *>(state);
  // The twin has started. Without this copy of its end, we see when it is gone.
  if (client.twinSocket >= 0)
    close(std::exchange(client.twinSocket, -1));
  // The queue grows faster than afl-fuzz goes through it, so most chains start
  // from the random entry that it offers for splicing.
  iovec parent{entry, entrySize};
  if (client.requests++ % kChainLength && client.mutantSize)
    parent = {client.reply + 1, client.mutantSize};
  else if (other && client.random() % 4)
    parent = {other, otherSize};
  MutationRequest request{client.random()};
  parent.iov_len = std::min(parent.iov_len, kMaxPacket - sizeof(request));
  iovec parts[] = {{&request, sizeof(request)}, parent};
  msghdr message{};
  message.msg_iov = parts;
  message.msg_iovlen = std::size(parts);
  ssize_t size = sendmsg(client.socket, &message, MSG_NOSIGNAL);
  if (size > 0)
    do
      size = recv(client.socket, client.reply, sizeof(client.reply), 0);
    while (size < 0 && errno == EINTR);
  // At Ctrl-C afl-fuzz kills the twin, but asks on until the entry is done.
  if (size <= 0 &&
      ((size && errno == EAGAIN) || ++client.hangUps > kMutantsOfEntry))
    fail("gets no answer; the target must be an mlir-*-fuzzer-afl");
  *out = client.reply + 1;
  return client.mutantSize = size > 0 ? std::min<size_t>(size - 1, maxSize) : 0;
}
}
// NOLINTEND(readability-identifier-naming,misc-use-internal-linkage)
