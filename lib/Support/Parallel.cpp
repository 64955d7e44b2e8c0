#include "mlirfuzz/Support/Parallel.h"

#include "mlirfuzz/Support/Process.h"
#include "mlirfuzz/Support/Shared.h"

#include <atomic>
#include <csignal>
#include <thread>
#include <unistd.h>

namespace mlirfuzz {

static constexpr double kSecondsBetweenLines = 5;

namespace {
struct Counts {
  std::atomic<size_t> taken, done;
};
} // namespace

static int workUntilDone(const Batch &batch, Counts &counts,
                         const Capture &output,
                         function_ref<Expected<std::string>(size_t)> work) {
  llvm::raw_fd_ostream stream(output.descriptor(), /*shouldClose=*/false);
  for (size_t index; (index = counts.taken++) < batch.count; ++counts.done) {
    Expected<std::string> result = work(index);
    bool failed = !result;
    stream << toWire(index, failed,
                     failed ? toString(result.takeError()) : *result);
    // The process may be killed at the deadline.
    stream.flush();
    if (failed)
      counts.taken = batch.count;
  }
  return 0;
}

Expected<std::vector<std::string>>
detail::mapToBytes(const Batch &batch,
                   function_ref<Expected<std::string>(size_t)> work) {
  Shared<Counts> counts;
  std::vector<Capture> outputs(std::min<size_t>(batch.jobs, batch.count));
  std::vector<pid_t> children;
  children.reserve(outputs.size());
  for (const Capture &output : outputs)
    children.push_back(
        forkChild([&] { return workUntilDone(batch, *counts, output, work); }));

  double nextLine = now() + kSecondsBetweenLines;
  std::string failure;
  for (pid_t child : children) {
    while (!hasEnded(child) && now() < batch.deadline) {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
      if (now() < nextLine || batch.activity.empty())
        continue;
      nextLine = now() + kSecondsBetweenLines;
      llvm::errs() << batch.activity << ": " << counts->done << " of "
                   << batch.count << "\n";
    }
    bool isLate = !hasEnded(child);
    if (isLate) {
      counts->taken = batch.count;
      kill(child, SIGKILL);
    }
    if (int status = waitForChild(child); status && !isLate)
      failure = describeEnd(status);
  }
  if (!failure.empty())
    return createStringError("a helper process " + failure +
                             "; run the command again");
  std::vector<std::string> results(batch.count);
  for (const Capture &output : outputs) {
    std::string data = output.take();
    for (WireReader reader(data); !reader.atEnd();) {
      std::string &result = results[reader.take<size_t>()];
      bool failed = reader.take<bool>();
      result = reader.take<std::string>();
      if (failed)
        return createStringError(result);
    }
  }
  return results;
}

Error forEachInProcesses(const Batch &batch, function_ref<Error(size_t)> work) {
  return detail::mapToBytes(batch,
                            [&](size_t index) -> Expected<std::string> {
                              if (Error error = work(index))
                                return error;
                              return "";
                            })
      .takeError();
}

} // namespace mlirfuzz
