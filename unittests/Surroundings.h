// What a mutator needs around it, with a few seeds that a test gives.

#ifndef MLIRFUZZ_UNITTESTS_SURROUNDINGS_H
#define MLIRFUZZ_UNITTESTS_SURROUNDINGS_H

#include "mlirfuzz/Mutate/Mutator.h"

namespace mlirfuzz {

/// Each of `cases` is a pipeline and a body.
struct Surroundings {
  Surroundings(ArrayRef<std::pair<StringRef, StringRef>> cases, Focus focus)
      : context{workspace, seeds, scores, std::move(focus)} {
    for (auto [flags, body] : cases)
      seeds.add(
          {Format::Text, llvm::cantFail(Pipeline::parse(flags)), body.str()},
          /*isHarvested=*/true);
    seeds.finish(context.focus);
  }

  Workspace workspace{Workspace::Mode::Reused};
  Scoreboard scores;
  SeedPool seeds{workspace.context(), scores};
  MutationContext context;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_UNITTESTS_SURROUNDINGS_H
