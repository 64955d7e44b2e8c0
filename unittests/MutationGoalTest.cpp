// Each mutator must get from a given start to given goals in one call, within a
// bounded number of seeded tries.
//
// A goal is named after the family of strategies that it needs. It should come
// up at least once in 2,000 tries, so that other random numbers reach it too.
//
// The mutators run in a sandbox, since MLIR's verifiers crash on some mutants.
// Most starts and new ops keep to the index dialect, where that is rare.

#include "mlirfuzz/Case/BytecodeFile.h"
#include "mlirfuzz/Case/LLVMModule.h"
#include "mlirfuzz/Case/SPIRV.h"
#include "mlirfuzz/Case/Tokens.h"
#include "mlirfuzz/Case/WasmModule.h"
#include "mlirfuzz/Mutate/Mutator.h"
#include "mlirfuzz/Sandbox/Sandbox.h"
#include "mlirfuzz/Support/Text.h"

#include "mlir/Bytecode/Encoding.h"
#include "gmock/gmock.h"

#include <functional>

using namespace mlirfuzz;
using testing::AllOf;
using testing::AnyOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

static constexpr size_t kMaxTries = 20000;
/// The share of mutants that differ from their start is taken over at least
/// this many tries.
static constexpr size_t kMinTries = 100;

namespace {
/// A condition on a mutant in its normal form.
using Condition = testing::Matcher<const std::string &>;

struct Goal {
  const char *name;
  Condition condition;
};

struct Mutating : Service {
  Mutating(Mutator &mutator) : mutator(mutator) {}

  std::optional<Case> mutate(const Case &parent, uint64_t seed) {
    Random random(seed);
    return mutator.mutate(parent, random);
  }

  Mutator &mutator;
};

class MutationGoal : public testing::Test {
protected:
  /// Prints a case such that equal cases give equal strings.
  using Printer = std::function<std::string(const Case &)>;

  /// Expects a new mutator to reach each goal from `start`, which meets none,
  /// and to change `start` in most tries.
  void expectGoals(MutatorFactory make, const Printer &print, const Case &start,
                   std::vector<Goal> goals) {
    SCOPED_TRACE(start.format == Format::Text ? start.body : "");
    std::string original = print(start);
    for (const Goal &goal : goals)
      EXPECT_FALSE(goal.condition.Matches(original))
          << "the start meets the goal '" << goal.name << "'";

    // The pool offers only the ops of the dialects that are loaded when it is
    // finished. That keeps a cf.br from turning into a broken cf.switch.
    Workspace workspace(Workspace::Mode::Fresh);
    workspace.context().printOpOnDiagnostic(false);
    workspace.context().getOrLoadDialect("index");
    Scoreboard scores;
    SeedPool pool(workspace.context(), scores);
    for (const Case &seed : seeds)
      pool.add(seed, /*isHarvested=*/true);
    Focus focus{{"canonicalize", "cse"}, {"index"}};
    pool.finish(focus);
    workspace.context().loadAllAvailableDialects();
    MutationContext context{workspace, pool, scores, focus};
    std::unique_ptr<Mutator> mutator = make(context);
    mutator->warmUp();
    Mutating mutating(*mutator);
    Sandbox<Mutating> sandbox({}, [&]() -> Mutating & { return mutating; });

    size_t tries = 0, changed = 0;
    for (; tries < (goals.empty() ? kMinTries : kMaxTries); ++tries) {
      std::optional<Case> mutant =
          sandbox.call(10, &Mutating::mutate, start, tries)
              .answer.value_or(std::nullopt);
      if (!mutant)
        continue;
      std::string printed = print(*mutant);
      changed += printed != original;
      llvm::erase_if(goals, [&](const Goal &goal) {
        return goal.condition.Matches(printed);
      });
    }
    for (const Goal &goal : goals)
      ADD_FAILURE() << "no mutant meets the goal '" << goal.name << "'";
    EXPECT_GT(changed, tries / 2) << "too few mutants differ";
  }

  /// The pipeline on one line, then the IR, which need not verify, in generic
  /// form.
  Printer printIR = [this](const Case &testCase) {
    OwnedOp module = reader.parse(testCase.body);
    return testCase.pipeline.textualPipeline() + "\n" +
           (module ? printGeneric(*module) : testCase.body);
  };

  /// The IR `body`, however it is spelled, under any pipeline.
  Condition isIR(StringRef body) {
    OwnedOp module = reader.parse(body);
    EXPECT_TRUE(module) << "the goal does not parse: " << body.str();
    return EndsWith("\n" + (module ? printGeneric(*module) : body.str()));
  }

  Case bytecode(StringRef body) {
    return {Format::Bytecode, {}, writeBytecode(*reader.parse(body))};
  }

  /// What the mutators may borrow from.
  std::vector<Case> seeds;

private:
  /// Parses goals and mutants, apart from the mutator's own workspace.
  Workspace reader{Workspace::Mode::Reused};
};
} // namespace

static Case text(StringRef body, StringRef pipeline = "") {
  return {Format::Text, llvm::cantFail(Pipeline::parse(pipeline)), body.str()};
}

/// `source` with `to` in the place of each `from`.
static std::string with(StringRef source, StringRef from, StringRef to) {
  SmallVector<StringRef> parts;
  source.split(parts, from);
  EXPECT_GT(parts.size(), 1U) << "no '" << from.str() << "' to replace";
  return llvm::join(parts, to);
}

//===----------------------------------------------------------------------===//
// IR and pipelines
//===----------------------------------------------------------------------===//

static constexpr StringRef kSubtract = R"(
  func.func @f(%a: index, %b: index) -> index {
    %r = index.sub %a, %b
    return %r : index
  })";

/// No strategy makes up an attribute's name, so `donated` shows a copy.
static constexpr StringRef kDonor = R"(
  func.func @donor(%x: index) -> index {
    %y = index.xor %x, %x {donated}
    return %y : index
  })";

TEST_F(MutationGoal, ValidIRGetsOtherOperandsAndOps) {
  seeds = {text(kDonor)};
  auto becomes = [&](StringRef from, StringRef to) {
    return isIR(with(kSubtract, from, to));
  };
  expectGoals(
      makeValidIRMutator, printIR, text(kSubtract),
      {{"operand: swapped", becomes("%a, %b", "%b, %a")},
       {"operand: poison",
        becomes("%r = index.sub %a, %b",
                "%p = ub.poison : index %r = index.sub %a, %p")},
       {"operand: zero",
        becomes("%r = index.sub %a, %b",
                "%c = index.constant 0 %r = index.sub %a, %c")},
       {"splice: a consumer",
        becomes("return %r", "%y = index.xor %r, %r {donated} return %y")},
       // No seed has a cast, and the start has no op of one operand to rename.
       {"synthesize: a cast", HasSubstr("index.casts")},
       {"op: chained", becomes("return %r", "%s = index.sub %r, %b return %s")},
       {"op: renamed", AnyOf(becomes("sub", "add"), becomes("sub", "mul"),
                             becomes("sub", "and"), becomes("sub", "or"))},
       {"block: split", becomes("%r =", "cf.br ^next ^next: %r =")},
       {"symbol: private", becomes("@f", "private @f")}});
}

TEST_F(MutationGoal, ValidIRGetsOtherTypes) {
  StringRef start = R"(
    func.func @f(%a: tensor<4xf32>) -> tensor<4xf32> {
      return %a : tensor<4xf32>
    })";
  expectGoals(makeValidIRMutator, printIR, text(start),
              {{"type: a dynamic size", isIR(with(start, "4x", "?x"))},
               {"type: an empty tensor", isIR(with(start, "4x", "0x"))}});
}

TEST_F(MutationGoal, ValidIRGetsOtherAttributes) {
  StringRef start = R"(
    func.func @f(%a: index) -> i1 {
      %r = index.cmp eq(%a, %a) {count = 40}
      return %r : i1
    })";
  expectGoals(makeValidIRMutator, printIR, text(start),
              {{"attribute: a number", isIR(with(start, "40", "0"))},
               {"attribute: an enum", isIR(with(start, "eq", "ne"))},
               {"attribute: removed", isIR(with(start, "{count = 40}", ""))}});
}

TEST_F(MutationGoal, ValidIRGetsOtherRegions) {
  StringRef start = R"(
    func.func @f(%a: index) {
      scf.execute_region {
        %r = index.add %a, %a
        scf.yield
      }
      return
    })";
  expectGoals(makeValidIRMutator, printIR, text(start),
              {{"region: inlined", isIR(R"(
                  func.func @f(%a: index) {
                    %r = index.add %a, %a
                    return
                  })")},
               {"region: a carried value", isIR(R"(
                  func.func @f(%a: index) {
                    %v = scf.execute_region -> index {
                      %r = index.add %a, %a
                      scf.yield %r : index
                    }
                    return
                  })")},
               {"op: erased", isIR(with(start, "%r = index.add %a, %a", ""))}});
}

TEST_F(MutationGoal, AlmostValidIRBreaks) {
  auto becomes = [&](StringRef from, StringRef to) {
    return isIR(with(kSubtract, from, to));
  };
  expectGoals(
      makeAlmostValidIRMutator, printIR, text(kSubtract),
      {{"break: no terminator", becomes("return %r : index", "")},
       {"break: a second result",
        becomes(
            "%r = index.sub %a, %b",
            R"(%r, %s = "index.sub"(%a, %b) : (index, index) -> (index, index))")},
       {"break: a block argument too few",
        AllOf(HasSubstr("function_type = (index, index) -> index"),
              HasSubstr("^bb0(%arg0: index):"))},
       {"operand: one too few",
        becomes("index.sub %a, %b", R"("index.sub"(%a) : (index) -> index)")}});
}

TEST_F(MutationGoal, IRAndPipelineBothChange) {
  StringRef start = R"(
    func.func @f() -> index {
      %a = index.constant 1000
      %b = index.constant 234
      %r = index.add %a, %b
      return %r : index
    })";
  seeds = {text(kDonor, "builtin.module(cse)")};
  auto runs = [&](StringRef pipeline, StringRef body) -> Condition {
    return AllOf(StartsWith(pipeline.str() + "\n"), isIR(body));
  };
  expectGoals(
      makeIRAndPipelineMutator, printIR,
      text(start, "builtin.module(canonicalize)"),
      {{"operand: swapped under the same pass",
        runs("builtin.module(canonicalize)", with(start, "%a, %b", "%b, %a"))},
       {"pipeline: another pass", runs("builtin.module(cse)", start)},
       {"pipeline: a second pass",
        runs("builtin.module(canonicalize,cse)", start)},
       {"pipeline: nested", runs("builtin.module(func.func(cse))", start)},
       {"pipeline: an option",
        runs("builtin.module(canonicalize{top-down=true})", start)}});
}

//===----------------------------------------------------------------------===//
// Text
//===----------------------------------------------------------------------===//

static std::string printTokens(const Case &testCase) {
  std::string printed;
  for (const Token &token : tokenize(testCase.body))
    printed += token.text.str() + " ";
  return printed;
}

TEST_F(MutationGoal, TextGetsOtherTokens) {
  StringRef start = "%r = arith.cmpi eq, %a, %b {sizes = [40, 50]} : i32\n";
  seeds = {text("%y = index.cmp ult(%x, %x)\n")};
  auto becomes = [&](StringRef from, StringRef to) {
    return printTokens(text(with(start, from, to)));
  };
  expectGoals(makeTextMutator, printTokens, text(start),
              {{"text: a number", becomes("40", "-1")},
               {"text: a type", becomes("i32", "i0")},
               {"text: a value", becomes("%b", "%a")},
               {"text: an item erased", becomes("40, 50", "40")},
               {"text: an item repeated", becomes("50", "50, 50")},
               {"text: a list emptied", becomes("40, 50", "")},
               {"text: a second result", becomes("%r", "%new:2")},
               {"text: a seed's clause",
                becomes("sizes = [40, 50]", "sizes = ult(%x, %x)")},
               {"text: a seed's op", printTokens(seeds[0])}});
}

//===----------------------------------------------------------------------===//
// Bytecode
//===----------------------------------------------------------------------===//

static std::string printBytecode(const Case &testCase) {
  std::optional<BytecodeFile> file = BytecodeFile::decode(testCase.body);
  return file ? file->encode() : testCase.body;
}

static bool hasString(const BytecodeFile &file, StringRef string) {
  return llvm::is_contained(file.strings, string.str() + '\0');
}

static std::string &firstType(BytecodeFile &file) { return file.types[0].data; }

static std::string &irSection(BytecodeFile &file) {
  return llvm::find_if(file.sections,
                       [](const BytecodeFile::Section &section) {
                         return section.id == mlir::bytecode::Section::kIR;
                       })
      ->data;
}

// These goals are broad, so as to take few tries: MLIR's writer crashes on the
// rare module that has lost a required attribute.
TEST_F(MutationGoal, BytecodeGetsOtherContents) {
  Case start = bytecode(kSubtract);
  BytecodeFile original = *BytecodeFile::decode(start.body);

  auto isFile = [](auto holds) -> Condition {
    return testing::Truly([holds](const std::string &bytes) {
      std::optional<BytecodeFile> file = BytecodeFile::decode(bytes);
      return file && holds(*file);
    });
  };
  // `part` gives a reference to a part of a file. Putting the original part
  // back must give the original file.
  auto differsOnlyIn = [&](auto part) {
    return isFile([&original, part](BytecodeFile &file) {
      return file.version == original.version &&
             file.sections.size() == original.sections.size() &&
             std::exchange(part(file), part(original)) != part(original) &&
             file.encode() == original.encode();
    });
  };
  expectGoals(makeBytecodeMutator, printBytecode, start,
              {{"bytecode: a type", differsOnlyIn(firstType)},
               {"bytecode: properties",
                differsOnlyIn(std::mem_fn(&BytecodeFile::properties))},
               {"bytecode: the IR section", differsOnlyIn(irSection)},
               {"bytecode: a string",
                differsOnlyIn(std::mem_fn(&BytecodeFile::strings))},
               {"bytecode: an op more, by way of the module",
                isFile([](const BytecodeFile &file) {
                  return hasString(file, "sub") && hasString(file, "ub") &&
                         hasString(file, "poison");
                })}});
}

//===----------------------------------------------------------------------===//
// SPIR-V
//===----------------------------------------------------------------------===//

static Case spirv(StringRef assembly) {
  return {Format::SPIRV, {}, llvm::cantFail(assembleSPIRV(assembly))};
}

/// The words of each instruction on a line, without the header.
static std::string printWords(const Case &testCase) {
  SPIRVModule module = SPIRVModule::decode(testCase.body).value();
  std::string printed;
  for (const SPIRVInstruction &instruction : module.instructions) {
    printed += std::to_string(instruction.opcode);
    for (uint32_t word : instruction.operands)
      printed += " " + std::to_string(word);
    printed += "\n";
  }
  return printed;
}

TEST_F(MutationGoal, SPIRVGetsOtherInstructions) {
  StringRef start = R"(
    %1 = OpTypeInt 32 0
    %2 = OpConstant %1 40
    %3 = OpIAdd %1 %2 %2
  )";
  seeds = {spirv(with(start, "OpIAdd", "OpISub"))};
  auto becomes = [&](StringRef from, StringRef to) {
    return printWords(spirv(with(start, from, to)));
  };
  expectGoals(makeSPIRVMutator, printWords, spirv(start),
              {{"spirv: a literal", becomes("40", "0")},
               {"spirv: an id", becomes("%2 %2", "%2 %3")},
               {"spirv: a seed's opcode", becomes("OpIAdd", "OpISub")},
               {"spirv: erased", becomes("%3 = OpIAdd %1 %2 %2", "")},
               {"spirv: a name",
                becomes("%1 = OpTypeInt", "OpName %3 \"a\" %1 = OpTypeInt")}});
}

TEST_F(MutationGoal, SPIRVGetsOtherControlFlow) {
  StringRef start = R"(
    %1 = OpTypeVoid
    %2 = OpTypeFunction %1
    %3 = OpFunction %1 None %2
    %4 = OpLabel
    OpBranch %5
    %5 = OpLabel
    OpReturn
    OpFunctionEnd
  )";
  auto becomes = [&](StringRef from, StringRef to) {
    return printWords(spirv(with(start, from, to)));
  };
  expectGoals(makeSPIRVMutator, printWords, spirv(start),
              {{"spirv: a loop", becomes("OpBranch %5", "OpBranch %4")},
               {"spirv: a terminator", becomes("OpReturn", "OpUnreachable")},
               {"spirv: a merge",
                becomes("OpBranch", "OpSelectionMerge %5 None OpBranch")},
               {"spirv: a block split",
                becomes("OpReturn", "OpBranch %6 %6 = OpLabel OpReturn")}});
}

//===----------------------------------------------------------------------===//
// Translations
//===----------------------------------------------------------------------===//

TEST_F(MutationGoal, ExportedIRKeepsToItsDialects) {
  StringRef start = R"(
    llvm.func @f(%a: i32, %b: i32) -> i32 {
      %r = llvm.sub %a, %b : i32
      llvm.return %r : i32
    })";
  Printer print = [&](const Case &testCase) {
    std::string printed = printIR(testCase);
    for (const char *foreign : {"\"arith.", "\"index.", "\"ub.", "\"cf."})
      EXPECT_THAT(printed, testing::Not(HasSubstr(foreign)));
    return printed;
  };
  expectGoals(makeExportMutator<Format::LLVMIR>, print, text(start),
              {{"operand: swapped", isIR(with(start, "%a, %b", "%b, %a"))},
               {"operand: poison", HasSubstr("llvm.mlir.poison")},
               {"block: split", HasSubstr("llvm.br")}});
}

TEST_F(MutationGoal, LLVMIRChangesAndStaysValid) {
  Case start{Format::LLVMIR, {}, R"(
    define i32 @f(i32 %a) {
      %r = sub i32 %a, 40
      ret i32 %r
    })"};
  Printer print = [](const Case &testCase) -> std::string {
    QuietLLVMContext context;
    auto module = readLLVMModule(testCase.body, context);
    if (module)
      return printWithoutComments(**module);
    ADD_FAILURE() << toString(module.takeError());
    return "";
  };
  expectGoals(makeLLVMMutator, print, start,
              {{"llvm: a type", HasSubstr("sub i64 %a, 40")},
               {"llvm: a number", HasSubstr("sub i32 %a, -1")},
               {"llvm: a constant expression", HasSubstr("ptrtoint (ptr @f")},
               {"llvm: an alias", HasSubstr(" alias ")},
               {"llvm: metadata", HasSubstr("!0 = !{")},
               {"llvm: FuzzMutate's blocks", HasSubstr("switch ")}});
}

TEST_F(MutationGoal, WasmGetsOtherInstructionsAndSections) {
  const Assembly &assembly = *infoOf(Format::Wasm).assembly;
  Case start{
      Format::Wasm,
      {},
      llvm::cantFail(assembly.assemble("(module (func (param i32) (result i32) "
                                       "local.get 0 i32.const 40 i32.sub))"))};
  // The ids of the sections that have entries, then each instruction's numbers.
  Printer print = [](const Case &testCase) {
    WasmModule module = WasmModule::decode(testCase.body).value();
    std::string printed;
    for (const auto &[id, items] : module.sections)
      printed += items.empty() ? "" : "section " + std::to_string(id) + ";";
    for (const WasmBody &body : module.bodies)
      for (const WasmItem &instruction : body.code) {
        for (const WasmAtom &atom : instruction)
          printed += " " + std::to_string(atom.value);
        printed += ";";
      }
    return printed + shortHash(testCase.body);
  };
  expectGoals(makeWasmMutator, print, start,
              {{"wasm: a constant", HasSubstr("; 32 0; 65 0; 107;")},
               {"wasm: add for sub", HasSubstr("; 32 0; 65 40; 106;")},
               {"wasm: a loop", HasSubstr("; 3 -64;")},
               {"wasm: a global", HasSubstr("section 6;")}});
}
