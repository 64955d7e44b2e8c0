
#include "mlirfuzz/Case/BytecodeFile.h"

#include "mlirfuzz/Case/Safety.h"
#include "mlirfuzz/Case/Spans.h"
#include "mlirfuzz/Support/Random.h"
#include "mlirfuzz/Support/Text.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "gmock/gmock.h"

using namespace mlirfuzz;
using testing::ElementsAre;
using testing::HasSubstr;

/// The pipeline as it is written back, or the error.
static std::string normalized(StringRef text) {
  Expected<Pipeline> pipeline = Pipeline::parse(text);
  return pipeline ? pipeline->str()
                  : "error: " + toString(pipeline.takeError());
}

static std::string randomText(Random &random, ArrayRef<const char *> pieces) {
  std::string text;
  for (size_t count = random.below(14); count; --count)
    text += random.pick(pieces);
  return text;
}

TEST(Pipeline, ReadsEachSpelling) {
  EXPECT_EQ(normalized("%s --cse -canonicalize=\"a=1 b={x y}\""),
            "-cse -canonicalize='a=1 b={x y}'");
  EXPECT_EQ(normalized("cse,canonicalize{a=1}"), "-cse -canonicalize=a=1");
  EXPECT_EQ(normalized("func.func(cse), func.func(sccp)"),
            "-pass-pipeline='builtin.module(func.func(cse,sccp))'");
  EXPECT_EQ(normalized("-p 'builtin.module(cse)' -allow-unregistered-dialect"),
            "-allow-unregistered-dialect -pass-pipeline='builtin.module(cse)'");
  EXPECT_EQ(normalized("-verify-each=false -o out.mlir -mlir-timing"),
            "-verify-each=0");
}

TEST(Pipeline, StopsAtShellOperators) {
  EXPECT_EQ(normalized("-cse | FileCheck -check-prefix=A"), "-cse");
  EXPECT_EQ(normalized("-cse; rm -rf x"), "-cse");
  EXPECT_EQ(normalized("-cse && rm -rf x"), "-cse");
  EXPECT_THAT(normalized("-cse$(reboot)"), HasSubstr("is not a pass name"));
  EXPECT_EQ(normalized("-a=\"b='$(c)'\""), R"(-a='b='\''$(c)'\''')");
}

TEST(Pipeline, RefusesDeepNesting) {
  EXPECT_THAT(
      normalized(llvm::join(std::vector<std::string>(100000, "a("), "")),
      HasSubstr("nested deeper than 32"));
}

TEST(Pipeline, ReadsBackWhatItWrites) {
  Random random(1);
  int accepted = 0;
  for (int round = 0; round < 20000; ++round) {
    std::string text = randomText(
        random, {"-", " -", "a", "cse", "=", " ", "'", "\"", "{", "}", "(", ")",
                 ",", "-pass-pipeline=", "x=1", "|", ";", "\n", "-o"});
    std::string once = normalized(text);
    if (StringRef(once).starts_with("error"))
      continue;
    ++accepted;
    ASSERT_EQ(normalized(once), once) << "from: " << text;
  }
  EXPECT_GT(accepted, 2000);
}

TEST(Safety, RefusesFilesPluginsAndPrograms) {
  auto isSafe = [](StringRef flags) {
    return !errorToBool(checkSafe(llvm::cantFail(Pipeline::parse(flags))));
  };
  EXPECT_TRUE(isSafe(
      "-canonicalize=top-down=true -tosa-attach-target=profiles=pro_int"));
  EXPECT_FALSE(isSafe("-load-pass-plugin=x.so"));
  EXPECT_FALSE(isSafe("-mlir-pass-pipeline-crash-reproducer=x"));
  EXPECT_FALSE(isSafe("-nvvm-attach-target=l=x.bc"));
  EXPECT_FALSE(isSafe("-any-pass=output-file=x"));
  EXPECT_FALSE(isSafe("-any-pass={output-file}=x"));
  EXPECT_FALSE(isSafe("-inline=default-pipeline=snapshot-op-locations"));
}

TEST(Safety, RefusesAReproducerOnlyForOptionsThatAreSet) {
  auto isSafe = [](const std::string &printed) {
    return !errorToBool(checkSafeForOtherProgram(
        {Format::Text, {}, "mlir_reproducer: { pipeline: " + printed}));
  };
  EXPECT_TRUE(isSafe("any(a{l={} dir= fast-path=true file=})"));
  EXPECT_FALSE(isSafe("any(a{l={x.bc} dir=})"));
  EXPECT_FALSE(isSafe("any(a{dir= file=true.txt})"));
  EXPECT_FALSE(isSafe("any(cse,gpu-module-to-binary{format=})"));
}

TEST(Safety, GivesOtherProgramsNoInputThatAsksForPasses) {
  auto isSafe = [](StringRef body) {
    return !errorToBool(
        checkSafeForOtherProgram({Format::Text, {{{"cse"}}}, body.str()}));
  };
  EXPECT_TRUE(isSafe("transform.yield \"\\00\""));
  EXPECT_TRUE(isSafe("mlir_reproducer: { pipeline: \"any(cse)\" }"));
  EXPECT_FALSE(isSafe("\"transform.\\61pply_registered_pass\"()"));
  EXPECT_FALSE(isSafe(
      "mlir_reproducer: { pipeline: \"any(\\67pu-module-to-binary)\" }"));
}

TEST(Case, ShowsEachStepInItsCommand) {
  Case testCase{Format::SPIRV,
                llvm::cantFail(Pipeline::parse(
                    "-cse | mlir-translate --serialize-spirv | FileCheck"))};
  EXPECT_EQ(toShell(testCase.commandLine(), "a.spv"),
            "mlir-translate --deserialize-spirv a.spv | mlir-opt "
            "-no-implicit-module -cse | "
            "mlir-translate --serialize-spirv -no-implicit-module");
  testCase.pipeline.steps.clear();
  EXPECT_EQ(llvm::cantFail(Case::unpack(testCase.pack())).pipeline.translation,
            Format::SPIRV);
}

TEST(Case, KeepsEveryByteOfItsBody) {
  Case testCase{Format::Text, llvm::cantFail(Pipeline::parse("cse")),
                std::string("a\0\r\n\xff", 5)};
  EXPECT_EQ(llvm::cantFail(Case::decode(testCase.encode())).body,
            testCase.body);
  EXPECT_EQ(llvm::cantFail(Case::unpack(testCase.pack())).encode(),
            testCase.encode());
}

TEST(Tokens, TakeShapesApartAndDropComments) {
  Tokens tokens =
      tokenize("%a = x.y \"s//\" : tensor<0x?xf32> -> 0x1F // note");
  EXPECT_THAT(
      llvm::map_to_vector(tokens, [](Token token) { return token.text; }),
      ElementsAre("%a", "=", "x.y", "\"s//\"", ":", "tensor", "<", "0", "x",
                  "?", "x", "f32", ">", "->", "0x1F"));
}

TEST(Tokens, SurviveAnyText) {
  Random random(2);
  for (int round = 0; round < 20000; ++round) {
    std::string text =
        randomText(random, {"(", ")", "<", ">", "{", ",", "\"", "\\", "0x",
                            "1.", "x", "%", "a", " ", "\n", "->", "\xff"});
    Tokens tokens = tokenize(text);
    ASSERT_EQ(StringRef(untokenize(tokens)).trim(), StringRef(text).trim());
    for (auto *find : {findGroups, findItems, findStatements})
      for (Span span : find(tokens))
        ASSERT_TRUE(span.begin < span.end && span.end <= tokens.size()) << text;
  }
}

TEST(Bytecode, VarIntsReadBack) {
  Random random(3);
  for (int round = 0; round < 2000; ++round) {
    uint64_t value = random.bits() >> random.below(64);
    std::string bytes = encodeVarInt(value, 1 + random.below(3));
    StringRef rest = bytes;
    ASSERT_EQ(takeVarInt(rest), value);
    ASSERT_TRUE(rest.empty());
  }
  EXPECT_EQ(encodeVarInt(5), "\x0b");
}

TEST(Text, PrintableHasNoControlCharacters) {
  EXPECT_EQ(printable("a\x1b[2J\tb\n\xff"), "a?[2J\tb\n\uFFFD");
}
