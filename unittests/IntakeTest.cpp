#include "mlirfuzz/Intake/BugReport.h"
#include "mlirfuzz/Intake/LitTest.h"
#include "mlirfuzz/Intake/Script.h"
#include "mlirfuzz/Support/Random.h"
#include "mlirfuzz/Support/Text.h"

#include "gmock/gmock.h"

using namespace mlirfuzz;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using Words = std::vector<std::string>;

static Words wordsOf(StringRef line) {
  return ShellReader().read(line).back().back().words;
}

/// Each chain as `INPUT: FLAGS | FLAGS`, with a `!` before each thing that is
/// left out and could matter.
static Words describe(ArrayRef<ShellPipe> pipes, StringRef self = "") {
  Words lines;
  for (const Chain &chain :
       llvm::cantFail(Script::follow(pipes, self)).chains) {
    Words steps;
    for (const Step &step : chain.steps) {
      steps.push_back(step.pipeline.str());
      for (const LeftOut &item : step.leftOut)
        if (item.couldMatter)
          steps.back() += " !" + item.what;
    }
    lines.push_back(chain.problem.empty() ? chain.text.value_or(chain.file) +
                                                ": " + llvm::join(steps, " | ")
                                          : chain.problem);
  }
  return lines;
}

static Words chainsOf(StringRef script) {
  return describe(ShellReader().read(script));
}

static Words chainsOfTest(StringRef test) {
  return describe(llvm::cantFail(readRunLines(test)), test);
}

TEST(Shell, TakesOffQuotesAndRedirections) {
  EXPECT_EQ(wordsOf(R"("a b" c'd "'e \; 2>&1 >x <y # z)"),
            (Words{"a b", "cd \"e", ";"}));
  EXPECT_EQ(wordsOf("F='-a -b'; x $F \"$F\" $G $(rm x)"),
            (Words{"x", "-a", "-b", "-a -b", "$G", "$(rm x)"}));
}

TEST(Shell, ReadsWhatPastingHasChanged) {
  EXPECT_EQ(wordsOf("x \u2013a=\u201Cb c\u201D \\ \n -p=m(a{b=1 c=2},d) it's"),
            (Words{"x", "-a=b c", "-p=m(a{b=1 c=2},d)", "it's"}));
}

TEST(Shell, ReadsBackWhatWeQuote) {
  Random random(1);
  for (int round = 0; round < 5000; ++round) {
    Words words = {"x"};
    std::string line = "x";
    for (size_t count = random.below(4); count; --count) {
      std::string &word = words.emplace_back("w");
      for (size_t size = random.below(8); size; --size)
        word += StringRef("a '\"\\$(){}|&;<>#\n=")[random.below(18)];
      line += " " + shellQuote(word);
    }
    ASSERT_EQ(wordsOf(line), words) << line;
  }
}

TEST(Script, FollowsPipesAndFiles) {
  EXPECT_THAT(chainsOf("not mlir-opt a -x |\n/b/my-opt-19 -y | FileCheck a"),
              ElementsAre("a: -x | -y"));
  EXPECT_THAT(chainsOf("mlir-opt a -x -o b && mlir-opt -y < b > c\n"
                       "cat c | mlir-translate -mlir-to-llvmir; mlir-opt b -z"),
              ElementsAre("a: -x | -y | -mlir-to-llvmir", "a: -x | -z"));
  EXPECT_THAT(chainsOf("cat > a <<'E'\nir\nE\ngdb --args mlir-opt a -x"),
              ElementsAre("ir\n: -x"));
  EXPECT_THAT(chainsOf("echo 'a\nb' | mlir-opt -x"), ElementsAre("a\nb\n: -x"));
}

TEST(Script, NamesWhatItCannotRun) {
  EXPECT_THAT(chainsOf("mlir-opt a -x $FLAGS -debug | mlir-runner"),
              ElementsAre("a: -x !$FLAGS !-debug !mlir-runner"));
  EXPECT_THAT(chainsOf("mlir-opt a -x | sed s/a/b/ | mlir-opt -y"),
              ElementsAre("a: -x", HasSubstr("made by 'sed'")));
  EXPECT_THAT(chainsOf("mlir-opt a -x | mlir-translate -to-basic"),
              ElementsAre("a: -x", HasSubstr("flag '-to-basic'")));
  EXPECT_THAT(chainsOf("ninja mlir-opt && mlir-opt --version"), IsEmpty());
}

TEST(LitTest, AppliesItsOwnSubstitutions) {
  EXPECT_THAT(chainsOfTest("// DEFINE: %{a} = -x\n"
                           "// DEFINE: %{run} = mlir-opt %s \\\n"
                           "// DEFINE:   %{a}\n"
                           "/// RUN: %{run} | FileCheck %{unknown}\n"
                           "// REDEFINE: %{a} = -y\n"
                           "// RUN: %{run} %if z %{ -z %} %else %{ %{b} %}\n"),
              ElementsAre("%s: -x", "%s: -y -z", "%s: -y !%{b}"));
  EXPECT_THAT(chainsOfTest("// RUN: split-file %s %t\n"
                           "// RUN: mlir-opt %t/b -x\n"
                           "//--- a\n1\n//--- b\n2"),
              ElementsAre("\n2: -x"));
}

TEST(LitTest, RefusesSubstitutionsThatDouble) {
  std::string test = "// DEFINE: %{0} = word\n";
  for (int level = 1; level <= 64; ++level)
    test += replaceAll("// DEFINE: %{" + std::to_string(level) + "} = @ @\n",
                       "@", "%{" + std::to_string(level - 1) + "}");
  EXPECT_THAT(toString(readRunLines(test + "// RUN: %{64}").takeError()),
              HasSubstr("longer than 1 MiB"));
}

TEST(BugReport, FindsEachCommand) {
  BugReport report = BugReport::parse(
      "# mlir-opt crashes\nIt's fine with mlir-opt -x a.mlir, but not with "
      "`mlir-opt a.mlir -y`.\n```mlir\nmodule {\n}\n```\n"
      "```\nStack dump:\n0. Program arguments: mlir-opt -z a.mlir\n```\n");
  EXPECT_THAT(describe(report.commands),
              ElementsAre("a.mlir: -x", "a.mlir: -y"));
  EXPECT_THAT(report.inputs, ElementsAre("module {\n}\n"));
}

TEST(BugReport, TellsATerminalsFilesFromItsOutput) {
  BugReport report = BugReport::parse(
      "me@box:~/w$ cat a.mlir\nmodule @a {}\nme@box:~/w$ mlir-opt a.mlir -x\n"
      "module @out {}\n");
  EXPECT_THAT(describe(report.commands), ElementsAre("module @a {}\n: -x"));
  EXPECT_THAT(report.inputs, IsEmpty());
}

TEST(BugReport, TakesOffTheMarksOfTerminalsAndQuotes) {
  for (StringRef text : {"$ mlir-opt a.mlir \\\n> -cse \\\n> -sccp\n",
                         "> ```\n> mlir-opt a.mlir -cse -sccp\n> ```\n"})
    EXPECT_THAT(describe(BugReport::parse(text).commands),
                ElementsAre("a.mlir: -cse -sccp"));
}

TEST(BugReport, TellsTheNameOfAPassFromEnglish) {
  auto guess = [](StringRef text) {
    return describe(BugReport::parse(text).commands);
  };
  EXPECT_THAT(guess("The inline pass crashes."), ElementsAre("%s: -inline"));
  EXPECT_THAT(guess("Canonicalizer crash"), ElementsAre("%s: -canonicalize"));
  EXPECT_THAT(guess("The IR is inline below."), IsEmpty());
}

TEST(BugReport, GuessesAPatchsCommandFromItsPath) {
  for (auto [file, flags] :
       {std::pair("Transforms/cse.mlir", "-cse"),
        {"Dialect/Tosa/infer-shapes.mlir", "-tosa-infer-shapes"},
        {"Conversion/ArithToLLVM/ops.mlir", "-convert-arith-to-llvm"},
        {"Target/Cpp/for.mlir", "-mlir-to-cpp"}}) {
    std::vector<BugReport> reports = BugReport::parsePatch(
        std::string("Fix it.\n+++ b/lib/A.cpp\n+int a;\n+++ b/test/") + file +
        "\n }\n+func.func @f() {\n+}\n");
    ASSERT_EQ(reports.size(), 1U);
    EXPECT_THAT(describe(reports[0].commands),
                ElementsAre(std::string("%s: ") + flags));
    EXPECT_THAT(reports[0].inputs, ElementsAre("func.func @f() {\n}\n"));
  }
}

TEST(BugReport, KeepsTypesThatLookLikeTags) {
  EXPECT_EQ(htmlToMarkdown("<b>tensor<f32></b> &lt;&#65;&#x42;&amp; & x"),
            "tensor<f32> <AB& & x");
}

TEST(BugReport, GivesStepsOrAReasonForAnyText) {
  const std::vector<const char *> pieces = {"mlir-opt ", "mlir-translate ",
                                            "-cse ",     "-o ",
                                            "a.mlir ",   "$ ",
                                            "cat ",      "echo ",
                                            "|",         "&&",
                                            ";",         "<",
                                            "<<",        ">",
                                            ">>",        "E",
                                            "\n",        "\\",
                                            "'",         "\"",
                                            "`",         "```",
                                            "(",         ")",
                                            "{",         "$",
                                            "A=",        "#",
                                            " ",         ".",
                                            "module {}", "\xe2"};
  Random random(2);
  size_t chains = 0;
  for (int round = 0; round < 10000; ++round) {
    std::string text;
    for (size_t count = random.below(16); count; --count)
      text += random.pick(pieces);
    for (const Chain &chain :
         llvm::cantFail(Script::follow(BugReport::parse(text).commands, ""))
             .chains) {
      ASSERT_NE(chain.steps.empty(), chain.problem.empty()) << text;
      ++chains;
    }
  }
  EXPECT_GT(chains, 500U);
}
