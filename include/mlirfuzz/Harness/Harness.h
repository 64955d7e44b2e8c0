// What a harness does, whichever engine drives it.

#ifndef MLIRFUZZ_HARNESS_HARNESS_H
#define MLIRFUZZ_HARNESS_HARNESS_H

#include "mlirfuzz/Engine/Worker.h"

namespace mlirfuzz {

class Harness {
public:
  /// The program's name, mlir-<target>-fuzzer[-afl], selects the target. Exits
  /// if that or an option is wrong.
  explicit Harness(ArrayRef<const char *> commandLine);

  /// Made on first use, so that running a file does not load the seeds.
  Generator &generator();
  Runner &runner();
  bool isFuzzing() const { return lazyGenerator.has_value(); }

  /// A mutant of `parent`, or a seed. Engines mutate each mutant further, so in
  /// the place of a dead end this often takes the parent before it.
  std::string next(StringRef parent, Random &random);
  /// Takes note of what `input` did. Returns whether the corpus may have it.
  bool settle(StringRef input, const Worker::Result &result);

  /// Runs `input` in this process, which a fault ends.
  Stage runHere(StringRef input, Workspace::Mode mode);

  const Settings settings;
  const Target &target;

private:
  std::unique_ptr<Aim> aim;
  std::optional<Generator> lazyGenerator;
  std::optional<Runner> lazyRunner;
  std::optional<Workspace> workspace;
  size_t runsInWorkspace = 0;
  std::string lastParent;
  struct DeadEnd {
    uint64_t hash;
    /// That it is mutated further all the same.
    double chance;
  };
  /// Under AFL++ one process mutates and another runs.
  Shared<DeadEnd> deadEnd;
  /// The file of --count, which outlives any crash.
  llvm::sys::fs::mapped_file_region counts;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_HARNESS_HARNESS_H
