#include "mlirfuzz/Reduce/Reducer.h"

#include "Plainer.h"
#include "Reducing.h"

#include "mlirfuzz/Support/Text.h"

#include "llvm/ADT/StringSet.h"

namespace mlirfuzz {

Reducer::Reducer() : sandbox({}) {}

Reducer::Contents Reducer::contentsOf(const Case &testCase) {
  return sandbox.call(hangSeconds(testCase), &Reducing::contentsOf, testCase)
      .answer.value_or(Contents());
}

std::optional<Attempt> Reducer::attempt(const Reduction &reduction,
                                        const Case &testCase, size_t begin,
                                        size_t end) {
  return sandbox
      .call(hangSeconds(testCase) / 4, &Reducing::apply, reduction, begin, end,
            testCase)
      .answer;
}

/// Tries to remove all candidates, then halves of them, and so on down to one.
bool Reducer::applyAll(const Reduction &reduction, Case &testCase, Test test,
                       double deadline) {
  size_t count = 0;
  auto take = [&](size_t begin, size_t end) -> std::optional<Case> {
    std::optional<Attempt> answer = attempt(reduction, testCase, begin, end);
    if (!answer)
      return std::nullopt;
    // A reduction that takes one candidate may stop asking there.
    if (!answer->result)
      count = answer->candidates;
    return std::move(answer->result);
  };
  take(0, 0);
  bool changed = false;
  llvm::StringSet<> tried;
  for (size_t size = reduction.inChunks ? count : 1; count;
       size = std::min(count, (size + 1) / 2)) {
    for (size_t begin = 0; begin < count && now() < deadline;) {
      std::optional<Case> candidate = take(begin, begin + size);
      if (candidate && tried.insert(shortHash(candidate->pack())).second &&
          candidate->pack() != testCase.pack() && test(*candidate)) {
        size_t before = count;
        testCase = std::move(*candidate);
        changed = true;
        take(0, 0);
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

/// Whether an input that has gained the oddity is worse than a larger one.
static bool countsAgainst(const Plainer &plainer, Reducer::Input input) {
  return infoOf(plainer.oddity).level != OddityInfo::Common &&
         plainer.oddity != Oddity::RareNumberType &&
         input == Reducer::Input::ValidIR;
}

Case Reducer::reduce(Case testCase, Test fails, Input input, double seconds) {
  bool byText = input == Input::Text;
  auto isAsGood = [&](const Case &other) {
    return fails(other) &&
           llvm::none_of(allPlainers(), [&](const Plainer &plainer) {
             return countsAgainst(plainer, input) &&
                    testCase.format == Format::Text && has(plainer, other) &&
                    !has(plainer, testCase);
           });
  };
  double deadline = now() + seconds;
  auto applies = [&](const Reduction &reduction) {
    bool isText = testCase.format == Format::Text;
    return reduction.when == Reduction::Always ||
           (reduction.when == Reduction::ToIR && isText) ||
           (reduction.when == Reduction::ToBytes &&
            reduction.format == testCase.format && (byText || !isText));
  };
  // Goes round until each reduction has seen the latest case. Some changes undo
  // each other, hence the bound.
  constexpr size_t maxRounds = 5;
  std::vector<Reduction> all = allReductions(input == Input::ValidIR);
  for (size_t step = 0, idle = 0;
       idle < all.size() && step < maxRounds * all.size() && now() < deadline;
       ++step, ++idle)
    if (const Reduction &reduction = all[step % all.size()];
        applies(reduction) && applyAll(reduction, testCase, isAsGood, deadline))
      idle = 0;
  for (const Reduction &reduction : all)
    if (reduction.when == Reduction::AtEnd && testCase.format == Format::Text)
      applyAll(reduction, testCase, fails, now() + seconds / 8);
  return testCase;
}

Case Reducer::reduce(const Case &testCase, Fault &fault, Replayer &replayer,
                     Test alsoHolds) {
  auto following = replayer.follow(fault);
  // Each attempt that still hangs takes its whole time limit.
  bool isSlow = fault.failure.isExhaustion();
  double limit = isSlow ? 0.2 : hangSeconds(testCase) / 16;
  double seconds =
      isSlow ? 3 : 10 + static_cast<double>(testCase.body.size()) * 1e-4;
  auto matches = [&](const Replay &replay) {
    if (!replay.fault || replay.fault->activity.hadValidInput() !=
                             fault.activity.hadValidInput())
      return false;
    return isSlow ? replay.fault->failure.isExhaustion() &&
                        replay.fault->activity.pass == fault.activity.pass
                  : replay.fault->signature == fault.signature;
  };
  auto quickly = [&](const Case &other) {
    return matches(replayer.tryQuickly(other, limit)) &&
           (!alsoHolds || alsoHolds(other));
  };
  auto freshly = [&](const Case &other) {
    return matches(replayer.replay(other, limit)) &&
           (!alsoHolds || alsoHolds(other));
  };
  Input input = fault.activity.stage == Stage::Parse ? Input::Text
                : fault.activity.hadValidInput()     ? Input::ValidIR
                                                     : Input::InvalidIR;
  for (Test test : {Test(quickly), Test(freshly)}) {
    if (!test(testCase))
      continue;
    Case reduced = reduce(testCase, test, input, seconds);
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
  return key.empty() ? testCase : reduce(testCase, crashes, Input::Text, 60);
}

} // namespace mlirfuzz
