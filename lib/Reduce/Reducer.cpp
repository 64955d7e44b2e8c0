#include "mlirfuzz/Reduce/Reducer.h"

#include "Reductions.h"

#include "mlirfuzz/Support/Text.h"

#include "llvm/ADT/StringSet.h"

namespace mlirfuzz {

namespace {
/// When a reduction applies.
enum When : uint8_t { Always, ToIR, ToText, ToSPIRV, ToBytecode, AtEnd };

struct Request {
  size_t reduction, begin, end;
};
} // namespace

/// In the order of how much they tend to remove.
static constexpr std::pair<When, Reduction> kReductions[] = {
    {Always, {reducePasses, nullptr, true}},
    {ToBytecode, {convertToText, nullptr, false}},
    {ToIR, {nullptr, eraseOps, true}},
    {Always, {runFirstPass, nullptr, false}},
    {ToIR, {nullptr, reduceFunctionResults, true}},
    {ToIR, {nullptr, reduceArguments, true}},
    {ToIR, {nullptr, hoistRegions, false}},
    {ToIR, {nullptr, reduceBranches, false}},
    {ToIR, {nullptr, reduceBlocks, false}},
    {ToIR, {nullptr, bypassOps, false}},
    {ToIR, {nullptr, reduceOperands, false}},
    {ToIR, {nullptr, eraseAttributes, true}},
    {ToIR, {nullptr, simplifyConstants, true}},
    {ToIR, {nullptr, simplifyTypes, false}},
    {Always, {reduceOptions, nullptr, true}},
    {ToText, {eraseStatements, nullptr, true}},
    {ToText, {unwrapGroups, nullptr, false}},
    {ToText, {eraseItems, nullptr, true}},
    {ToText, {eraseTokens, nullptr, true}},
    {ToSPIRV, {eraseInstructions, nullptr, true}},
    {ToSPIRV, {truncateInstructions, nullptr, true}},
    {ToBytecode, {emptyBytecodeEntries, nullptr, true}},
    {ToBytecode, {eraseBytes, nullptr, true}},
    {AtEnd, {nullptr, renameSymbols, true}},
    {AtEnd, {flattenPipeline, nullptr, false}},
    {AtEnd, {useCustomSyntax, nullptr, false}},
    {AtEnd, {dropModule, nullptr, false}}};
static constexpr size_t kListOps = std::size(kReductions);

struct Reducer::Tools {
  Workspace workspace{Workspace::Mode::Reused};
  Vocabulary vocabulary{workspace.context()};
  Scoreboard scores;
  SeedPool seeds{workspace.context(), scores};
  Materials materials{workspace, seeds, scores, {}};
  /// The case at hand and its IR: most attempts fail, and start from it again.
  std::string body;
  OwnedOp parsed;
};

// The reductions run MLIR on IR that is known to break it, so they are behind a
// sandbox of their own.
Reducer::Reducer()
    : sandbox({[this] {
                 tools = std::make_unique<Tools>();
                 // Forks would each read them again.
                 OpDefinitions::get();
               },
               [this](StringRef request) { return handle(request); },
               [this] { return tools->workspace.recover(); }}) {}

Reducer::~Reducer() = default;

/// Answers with the number of candidates and the changed case.
std::string Reducer::handle(StringRef message) {
  Request request;
  memcpy(&request, message.data(), sizeof(request));
  Case testCase = Case::unpack(message.drop_front(sizeof(request)));
  Workspace &workspace = tools->workspace;
  workspace.context().allowUnregisteredDialects();
  auto parsed = [&] {
    if (tools->body != testCase.body) {
      tools->body = testCase.body;
      tools->parsed = nullptr;
      tools->parsed = workspace.parse(testCase.body, testCase.format);
    }
    return *tools->parsed;
  };
  if (request.reduction == kListOps) {
    std::string names;
    if (mlir::Operation *root = parsed())
      root->walk([&](mlir::Operation *op) {
        names += contradictionOf(op).str() + ":" +
                 printable(op->getName().getStringRef()) + '\0';
      });
    return names;
  }
  Chooser chooser(request.begin, request.end);
  if (const Reduction &reduction = kReductions[request.reduction].second;
      reduction.onCase) {
    reduction.onCase(testCase, chooser, workspace);
  } else if (mlir::Operation *root = parsed()) {
    OwnedOp copy = root->clone();
    Random random(0);
    Editor editor(mlir::cast<mlir::ModuleOp>(*copy), random, tools->vocabulary,
                  tools->materials);
    reduction.onIR(editor, chooser);
    testCase.body =
        request.begin < chooser.candidates() ? printGeneric(*copy) : "";
  }
  return std::to_string(chooser.candidates()) + " " + testCase.pack();
}

static std::string encode(Request request, const Case &testCase) {
  return std::string(reinterpret_cast<char *>(&request), sizeof(request)) +
         testCase.pack();
}

Reducer::Contents Reducer::contentsOf(const Case &testCase) {
  std::string answer =
      sandbox.call(encode({kListOps, 0, 0}, testCase), hangSeconds(testCase))
          .answer.value_or("");
  SmallVector<StringRef> lines;
  StringRef(answer).split(lines, '\0', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  Contents contents;
  for (StringRef line : lines) {
    auto [contradiction, name] = line.split(':');
    if (!contradiction.empty())
      contents.contradiction = contradiction;
    contents.ops.push_back(name.str());
  }
  return contents;
}

/// Tries to remove all candidates, then halves of them, and so on down to one.
bool Reducer::applyAll(size_t reduction, Case &testCase, Test test,
                       double deadline) {
  size_t count = 0;
  auto attempt = [&](size_t begin, size_t end) -> std::optional<Case> {
    Sandbox::Reply reply = sandbox.call(
        encode({reduction, begin, end}, testCase), hangSeconds(testCase) / 4);
    if (!reply.answer)
      return std::nullopt;
    auto [number, packed] = StringRef(*reply.answer).split(' ');
    size_t asked = 0;
    number.getAsInteger(10, asked);
    // A reduction that takes one candidate may stop asking there.
    if (asked <= begin || begin == end)
      count = asked;
    return asked > begin ? std::optional(Case::unpack(packed)) : std::nullopt;
  };
  attempt(0, 0);
  bool changed = false;
  llvm::StringSet<> tried;
  for (size_t size = kReductions[reduction].second.inChunks ? count : 1; count;
       size = std::min(count, (size + 1) / 2)) {
    for (size_t begin = 0; begin < count && now() < deadline;) {
      std::optional<Case> candidate = attempt(begin, begin + size);
      if (candidate && tried.insert(shortHash(candidate->pack())).second &&
          candidate->pack() != testCase.pack() && test(*candidate)) {
        size_t before = count;
        testCase = std::move(*candidate);
        changed = true;
        attempt(0, 0);
        // If the candidates are as many as before, the same one is still here.
        begin += count >= before ? size : 0;
      } else {
        begin += size;
      }
    }
    if (size <= 1 || now() >= deadline)
      break;
  }
  return changed;
}

Case Reducer::reduce(Case testCase, Test test, bool byText, double seconds) {
  double deadline = now() + seconds;
  auto applies = [&](When when) {
    Format format = testCase.format;
    return when == Always || (when == ToIR && format == Format::Text) ||
           (when == ToText && format == Format::Text && byText) ||
           (when == ToSPIRV && format == Format::SPIRV) ||
           (when == ToBytecode && format == Format::Bytecode);
  };
  // Goes round until each reduction has seen the latest case. Some changes undo
  // each other, hence the bound.
  constexpr size_t maxRounds = 5;
  for (size_t step = 0, idle = 0;
       idle < kListOps && step < maxRounds * kListOps && now() < deadline;
       ++step, ++idle)
    if (size_t index = step % kListOps;
        applies(kReductions[index].first) &&
        applyAll(index, testCase, test, deadline))
      idle = 0;
  for (auto [index, entry] : llvm::enumerate(kReductions))
    if (entry.first == AtEnd && testCase.format == Format::Text)
      applyAll(index, testCase, test, now() + seconds / 8);
  return testCase;
}

Case Reducer::reduce(const Case &testCase, Fault &fault, Replayer &replayer) {
  // Each attempt that still hangs takes its whole time limit.
  bool isSlow = fault.isExhaustion();
  double limit = isSlow ? 0.2 : hangSeconds(testCase) / 16;
  double seconds =
      isSlow ? 3 : 10 + static_cast<double>(testCase.body.size()) * 1e-4;
  auto matches = [&](const Replay &replay) {
    if (!replay.fault || replay.fault->hadValidInput() != fault.hadValidInput())
      return false;
    return isSlow ? replay.fault->isExhaustion() &&
                        replay.fault->pass == fault.pass
                  : replay.fault->signature == fault.signature;
  };
  auto quickly = [&](const Case &other) {
    return matches(replayer.tryQuickly(other, limit));
  };
  auto freshly = [&](const Case &other) {
    return matches(replayer.replay(other, limit));
  };
  bool byText = fault.stage == Stage::Parse;
  for (Test test : {Test(quickly), Test(freshly)}) {
    if (!test(testCase))
      continue;
    Case reduced = reduce(testCase, test, byText, seconds);
    Replay replay = replayer.replay(reduced);
    if (replay.fault && replay.fault->signature == fault.signature) {
      fault = std::move(*replay.fault);
      return reduced;
    }
    if (isSlow)
      break;
  }
  return testCase;
}

Case Reducer::reduce(const Case &testCase, const ExternalTool &tool) {
  std::string key = tool.run(testCase).crashKey();
  auto crashes = [&](const Case &other) {
    return tool.run(other).crashKey() == key;
  };
  // The tool's syntax may not be ours, so the text is all there may be to work
  // on.
  return key.empty() ? testCase
                     : reduce(testCase, crashes, /*byText=*/true, 60);
}

} // namespace mlirfuzz
