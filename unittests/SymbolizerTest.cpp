#include "Overlay.h"

#include "mlirfuzz/Runtime/Coverage.h"
#include "mlirfuzz/Support/Installation.h"
#include "mlirfuzz/Support/Random.h"
#include "mlirfuzz/Symbols/Symbolizer.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/DebugInfo/Symbolize/Symbolize.h"
#include "gtest/gtest.h"

using namespace mlirfuzz;

static std::string describe(const Frame &frame) {
  return frame.function + ":" + std::to_string(frame.line);
}

namespace {
/// It runs in a sandbox, since it takes memory that later tests would inherit.
struct Reference : Service {
  std::vector<std::string> framesAt(uint64_t address) {
    llvm::DIInliningInfo info = llvm::cantFail(
        symbolizer.symbolizeInlinedCode(programPath(), {address}));
    std::vector<std::string> frames;
    for (uint32_t index : llvm::seq(info.getNumberOfFrames())) {
      const llvm::DILineInfo &line = info.getFrame(index);
      frames.push_back(describe(Frame::make(line.FunctionName, line.FileName,
                                            line.Line, line.StartLine)));
    }
    return frames;
  }
  llvm::symbolize::LLVMSymbolizer symbolizer;
};
} // namespace

TEST(Symbolizer, AgreesWithThatOfLLVM) {
  if (!hasOverlay())
    GTEST_SKIP() << "this build lacks MLIR's source";

  Sandbox<Reference> reference({.growthLimitMB = 1000});
  Symbolizer symbolizer;
  Random random(1);
  size_t inlined = 0;
  for (int count = 0; count < 500; ++count) {
    // These lie in a few units, each of which takes LLVM a second.
    uint64_t address = random.pick(coveragePoints().take_front(20000)).address;
    std::vector<std::string> frames;
    for (const Frame &frame : symbolizer.lookup(locateAddress(address)))
      frames.push_back(describe(frame));
    ASSERT_EQ(reference.call(120, &Reference::framesAt, address).answer,
              frames);
    inlined += frames.size() > 1;
  }
  EXPECT_GT(inlined, 100U);
}
