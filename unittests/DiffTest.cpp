#include "mlirfuzz/Campaign/Change.h"
#include "mlirfuzz/Support/Files.h"
#include "mlirfuzz/Support/Program.h"
#include "mlirfuzz/Support/Random.h"
#include "mlirfuzz/Support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"

#include "gmock/gmock.h"

using namespace mlirfuzz;
using testing::ElementsAre;
using testing::HasSubstr;

static constexpr StringRef kText = "a\ncheck\n\nb\nc\nd\n";
static constexpr StringRef kDiff = "--- a/f.cpp\n+++ b/f.cpp\n@@ -1,6 +1,6 "
                                   "@@\n a\n-check\n \n b\n+new\n c\n d\n";

static Expected<PatchedText> applyTo(StringRef text, StringRef diff,
                                     Presume presume = Presume::Unpatched) {
  auto patches = parseDiff(diff);
  if (!patches)
    return patches.takeError();
  return applyPatch(patches->at(0), text, presume);
}

TEST(Diff, MarksNewLinesAndTheOneAfterARemoval) {
  PatchedText text = llvm::cantFail(applyTo(kText, kDiff));
  EXPECT_EQ(text.after, "a\n\nb\nnew\nc\nd\n");
  EXPECT_THAT(text.changedLines, ElementsAre(2, 4));
}

TEST(Diff, IsReadAsUsersSaveIt) {
  std::string diff = kDiff.str();
  for (const std::string &form :
       {replaceAll(diff, "\n", "\r\n"), "\uFEFF" + diff,
        replaceAll(diff, " \n", "\n"), StringRef(diff).rtrim().str(),
        "Try this:\n```diff\n" + diff + "```\n",
        "Subject: x\n---\n f.cpp | 2 +-\n\n" + diff + "-- \n2.39.5\n",
        replaceAll(diff, "+new", "\x1b[32m+new\x1b[m"),
        replaceAll(diff, "f.cpp\n", "f.cpp\t2027-01-01 00:00:00\n")})
    EXPECT_EQ(llvm::cantFail(applyTo(kText, form)).after, "a\n\nb\nnew\nc\nd\n")
        << form;
}

TEST(Diff, ThatIsDamagedIsRefused) {
  for (const std::string &form :
       {kDiff.split("+new").first.str(),
        replaceAll(kDiff, "+new", "+new\n+more"),
        replaceAll(kDiff, " b\n", "b\n"),
        replaceAll(kDiff, "-1,6", "-1,99999999999"), kDiff.str() + "+lost\n"})
    EXPECT_THAT(toString(applyTo(kText, form).takeError()),
                HasSubstr("cut short or was edited"))
        << form;
  EXPECT_THAT(toString(applyTo("other\n", kDiff).takeError()),
              HasSubstr("line 1 of f.cpp does not fit"));
}

TEST(Diff, FitsWithLessContextOnlyIfThePlaceIsClear) {
  StringRef diff = "--- f\n+++ f\n@@ -1,4 +1,4 @@\n gone\n a\n-b\n+B\n c\n";
  EXPECT_EQ(llvm::cantFail(applyTo("x\na\nb\nc\n", diff)).after,
            "x\na\nB\nc\n");
  EXPECT_TRUE(errorToBool(applyTo("a\nb\nc\na\nb\nc\n", diff).takeError()));
}

TEST(Diff, PathsAreTakenFromTheRootOfLLVM) {
  for (StringRef path :
       {"mlir/lib/IR/A.cpp", "lib/IR/A.cpp", "llvm-project/mlir/lib/IR/A.cpp"})
    EXPECT_EQ(pathInLLVM(path), "mlir/lib/IR/A.cpp");
  EXPECT_EQ(pathInLLVM("flang/lib/A.cpp"), "flang/lib/A.cpp");
}

static std::string diffOf(StringRef before, StringRef after, size_t context) {
  llvm::SmallString<128> path;
  EXPECT_FALSE(llvm::sys::fs::createTemporaryFile("before", "", path));
  llvm::FileRemover remover(path);
  llvm::cantFail(writeFile(path, before, Durability::Unsynced));
  return runProgram({{"/usr/bin/diff", "-U" + std::to_string(context),
                      "--label=f", "--label=f", std::string(path), "-"},
                     {},
                     after})
      .output;
}

/// Few distinct lines, so that a hunk's context fits in several places.
static std::string edited(StringRef text, Random &random) {
  std::string result = "changed " + std::to_string(random.bits()) + "\n";
  for (StringRef line : llvm::split(text.drop_back(), '\n')) {
    if (!random.oneIn(8))
      result += line.str() + "\n";
    if (random.oneIn(8))
      result +=
          random.pick({"}\n", "\n", "return;\n", "-- x\n", "++ y\n", "@@\n"});
  }
  return result;
}

TEST(Diff, ASeriesGivesBothVersionsFromEither) {
  Random random(1);
  for (int round = 0; round < 40; ++round) {
    std::string first(40, '\n');
    for (int step = 0; step < 12; ++step)
      first = edited(first, random);
    std::string second = edited(first, random), third = edited(second, random);
    size_t context = random.below(4);
    std::string series = diffOf(first, second, context) + "Subject: next\n" +
                         diffOf(second, third, context);
    for (const auto &[text, presume] :
         {std::pair(first, Presume::Unpatched), {third, Presume::Patched}}) {
      PatchedText both = llvm::cantFail(applyTo(text, series, presume));
      ASSERT_EQ(both.before, first) << series;
      ASSERT_EQ(both.after, third) << series;
    }
  }
}
