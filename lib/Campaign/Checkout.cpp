// Asks git what a user's checkout has changed.

#include "mlirfuzz/Campaign/Change.h"
#include "mlirfuzz/Support/Program.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Program.h"

namespace mlirfuzz {

Expected<std::string> diffOfCheckout(StringRef checkout, StringRef revision) {
  auto program = llvm::sys::findProgramByName("git");
  if (!program)
    return createStringError("reading a checkout needs git; install it");
  auto git = [&](std::vector<std::string> words,
                 int highestStatus = 0) -> Expected<std::string> {
    // Without that lock, git leaves even its index alone.
    words.insert_range(
        words.begin(),
        std::vector<std::string>{*program, "--no-optional-locks", "-c",
                                 "diff.autoRefreshIndex=false", "-c",
                                 "core.quotePath=false", "-C", checkout.str()});
    ProgramResult result = runProgram({words});
    if (result.ending == ProgramResult::Exited && result.code <= highestStatus)
      return result.output;
    return createStringError("git fails in " + checkout + ": " +
                             StringRef(result.errors).trim().split('\n').first);
  };
  auto diffOf = [&](std::vector<std::string> words, int highestStatus) {
    // The user's settings must not change its form.
    words.insert_range(
        words.begin(),
        std::vector<std::string>{"diff", "--no-ext-diff", "--no-textconv",
                                 "--no-color", "--unified=3", "--src-prefix=a/",
                                 "--dst-prefix=b/", "--no-relative"});
    return git(words, highestStatus);
  };
  std::string diff, untracked;
  if (Error error =
          diffOf({"--merge-base", "--end-of-options", revision.str(), "--"}, 0)
              .moveInto(diff);
      error || (error = git({"ls-files", "-z", "--others", "--exclude-standard",
                             "mlir/include", "mlir/lib", "mlir/test"})
                            .moveInto(untracked)))
    return error;
  for (StringRef file : llvm::split(untracked, '\0')) {
    // Status 1 means that the two differ.
    Expected<std::string> added =
        file.empty() ? ""
                     : diffOf({"--no-index", "--", "/dev/null", file.str()}, 1);
    if (!added)
      return added;
    diff += *added;
  }
  if (Error error = parseDiff(diff).takeError())
    return error;
  return diff;
}

} // namespace mlirfuzz
