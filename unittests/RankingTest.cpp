// The order of findings, and how they are printed and handed back.

#include "mlirfuzz/Triage/Ranking.h"
#include "mlirfuzz/Report/Listing.h"
#include "mlirfuzz/Report/Log.h"
#include "mlirfuzz/Support/Parallel.h"
#include "mlirfuzz/Support/Process.h"

#include <gmock/gmock.h>
#include <unistd.h>

namespace mlirfuzz {

using testing::HasSubstr;
using testing::Not;

static Finding needing(int number, std::vector<std::string> oddities) {
  std::string name = std::to_string(number);
  Finding finding;
  finding.id = name;
  finding.fault = {{Kind::Assertion, name, name},
                   {Stage::Pass, "pass" + name},
                   {Culprit::Pass, "-pass" + name}};
  finding.fault.identify("", "");
  finding.reduced.isDone = true;
  finding.reduced.oddities = std::move(oddities);
  return finding;
}

TEST(Ranking, OrdinaryInputsComeFirst) {
  std::vector<Finding> findings = {
      needing(1, {"absurd-size"}), needing(2, {"unregistered-op"}),
      needing(3, {"unranked"}), needing(4, {"of-a-later-release"})};
  // Not even a memory error that is live on main makes up for an absurd input.
  findings[0].fault.failure.kind = Kind::MemoryError;
  findings[0].onMain.state = OnMain::Live;
  rankFindings(findings);
  EXPECT_THAT(llvm::map_to_vector(findings, std::mem_fn(&Finding::id)),
              testing::ElementsAre("4", "3", "2", "1"));
}

static std::string listOf(int count, const ListOptions &options = {}) {
  std::vector<Finding> findings = {needing(0, {})};
  for (int number = 1; number < count; ++number)
    findings.push_back(needing(number, {"absurd-size", "unranked"}));
  rankFindings(findings);
  std::string text;
  llvm::raw_string_ostream os(text);
  printFindings(os, findings, options);
  return text;
}

TEST(Listing, OnlyALongListFoldsItsPiles) {
  constexpr const char *trigger = "(needs an absurd size and an unranked type)";
  EXPECT_THAT(listOf(50), HasSubstr(trigger));
  EXPECT_THAT(listOf(51, {.foldsPiles = false}), HasSubstr(trigger));
  EXPECT_THAT(listOf(51), Not(HasSubstr(trigger)));
  EXPECT_THAT(
      listOf(51),
      HasSubstr(
          "+50  that need an absurd size  [--pile absurd-size]\n51 open bugs"));
}

TEST(Log, LosesLocalPathsAndThePassManager) {
  EXPECT_EQ(
      tidyLog("UNREACHABLE executed at /nowhere/src/mlir/lib/IR/A.cpp:3!\n"
              "  #0 f /nowhere/llvm-22/include/mlir/IR/B.h:4\n"
              "  #1 walk B.h:5\n  #2 walk B.h:6\n"
              "  #3 mlir::detail::OpToOpPassAdaptor::run Pass.cpp:7\n"
              "  #4 mlir::PassManager::run Pass.cpp:8\n"
              "freed by thread T0 here:\n  #0 g /nowhere/C.cpp:9\n"),
      "UNREACHABLE executed at mlir/lib/IR/A.cpp:3!\n"
      "  #0 f include/mlir/IR/B.h:4\n  #1 walk B.h:5\n"
      "freed by thread T0 here:\n  #0 g C.cpp:9\n");
}

TEST(Batch, WorkThatNeverEndsIsLeftAtTheDeadline) {
  Error error = forEachInProcesses({4, 2, "", now() + 0.05}, [](size_t) {
    pause();
    return createStringError("it was woken");
  });
  EXPECT_EQ(toString(std::move(error)), "");
}

} // namespace mlirfuzz
