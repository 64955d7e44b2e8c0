// The table of reductions, and the service that applies them. They run MLIR on
// IR that is known to break it, so they are behind a sandbox of their own.

#ifndef MLIRFUZZ_LIB_REDUCE_REDUCING_H
#define MLIRFUZZ_LIB_REDUCE_REDUCING_H

#include "Reductions.h"

#include "mlirfuzz/Execute/Rewrites.h"
#include "mlirfuzz/Reduce/Reducer.h"

namespace mlirfuzz {

struct Reduction {
  enum When : uint8_t {
    Always,
    /// To text, by way of its parsed IR.
    ToIR,
    /// To the bytes of a case in `format`.
    ToBytes,
    /// To text, once nothing more can be removed.
    AtEnd,
    /// It makes nothing smaller, and only shows whether a fault needs an
    /// oddity.
    Never
  } when;
  /// Whether several candidates can be taken in one go.
  bool inChunks;
  // It has one of these.
  void (*onCase)(Case &, Chooser &, Workspace &) = nullptr;
  /// The IR need not be valid.
  void (*onIR)(Editor &, Chooser &) = nullptr;
  void (*onBytes)(std::string &, Chooser &) = nullptr;
  Format format = Format::Text;

  static constexpr Reduction ofCase(decltype(onCase) apply,
                                    When when = Always) {
    return {when, true, apply};
  }
  static constexpr Reduction ofIR(decltype(onIR) apply, When when = ToIR) {
    return {when, true, nullptr, apply};
  }
  constexpr Reduction singly() const {
    Reduction copy = *this;
    copy.inChunks = false;
    return copy;
  }
};

/// In the order of how much they tend to remove. Some need IR that `isValid`.
std::vector<Reduction> allReductions(bool isValid);

struct Attempt {
  /// How many the reduction has asked about.
  size_t candidates = 0;
  /// None if it has taken none.
  std::optional<Case> result;

  void fields(this auto &self, auto visit) {
    visit("candidates", self.candidates);
    visit("result", self.result);
  }
};

class Reducing : public Service {
public:
  Reducing();

  /// Takes the candidates with the numbers in [begin, end).
  Attempt apply(const Reduction &reduction, size_t begin, size_t end,
                Case testCase);
  Reducer::Contents contentsOf(const Case &testCase);

  std::optional<BlamedRewrite> endlessRewriteOf(const Case &testCase);
  bool recover() override { return workspace.recover(); }

private:
  mlir::Operation *parse(const Case &testCase);

  Workspace workspace{Workspace::Mode::Reused};
  Vocabulary vocabulary{workspace.context()};
  Scoreboard scores;
  SeedPool seeds{workspace.context(), scores};
  MutationContext context{workspace, seeds, scores, {}};
  /// The case at hand and its IR: most attempts fail, and start from it again.
  std::string packed;
  OwnedOp parsed;
  /// Whether the case must not get the module that `parsed` is.
  bool hasOtherRoot = false;
};

} // namespace mlirfuzz

#endif // MLIRFUZZ_LIB_REDUCE_REDUCING_H
